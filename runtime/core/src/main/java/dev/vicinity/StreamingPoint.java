package dev.vicinity;

import dev.vicinity.internal.schedule.Anchor;
import dev.vicinity.option.Radii;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A source that is no entity: a fixed point, a camera or a spatial. Changes take effect on the next step. */
public final class StreamingPoint {
    final Anchor anchor;

    StreamingPoint(Anchor anchor) {
        this.anchor = anchor;
    }

    public String name() {
        return anchor.name();
    }

    public StreamingPoint setName(String name) {
        anchor.setName(name);
        return this;
    }

    public Vector3d position() {
        return anchor.position();
    }

    /** Fixes it there; it follows nothing from then on. */
    public StreamingPoint setPosition(Vector3dc position) {
        anchor.setPosition(position);
        return this;
    }

    /** Those that it names itself. */
    public Radii radii() {
        return anchor.radii();
    }

    public StreamingPoint setRadii(Radii radii) {
        anchor.setRadii(radii);
        return this;
    }

    public boolean isEnabled() {
        return anchor.isEnabled();
    }

    public StreamingPoint setEnabled(boolean enabled) {
        anchor.setEnabled(enabled);
        return this;
    }

    public boolean capsLayers() {
        return anchor.capsLayers();
    }

    /** Whether it keeps every layer within its own radii, as a thin spectator would. */
    public StreamingPoint setCapLayers(boolean capLayers) {
        anchor.setCapLayers(capLayers);
        return this;
    }

    /** Any field of a {@code StreamingSource}, such as {@code lookAhead}, as a {@linkplain dev.vicinity.record.Values stored value}; or null. */
    public @Nullable Object get(String field) {
        return anchor.field(field);
    }

    /** Takes what {@link dev.vicinity.record.Values#of} takes. Null empties the field. Only a source that follows a camera can be a frustum. */
    public StreamingPoint set(String field, @Nullable Object value) {
        anchor.setField(field, value);
        return this;
    }

    public void remove() {
        anchor.remove();
    }
}
