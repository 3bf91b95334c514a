package dev.vicinity;

import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.thread.HoldingThread;
import dev.vicinity.option.Radii;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A source that is no entity: a fixed point, a camera or a spatial. Changes take effect on the next step. */
public final class StreamingPoint {
    final LiveSource source;
    private final HoldingThread holder;

    StreamingPoint(LiveSource source, HoldingThread holder) {
        this.holder = holder;
        this.source = source;
    }

    /** What {@code explain}, routes and tuning files call it. */
    public String name() {
        return source().name();
    }

    /** Sources that share a name are tuned together. */
    public StreamingPoint setName(String name) {
        source().setName(name);
        return this;
    }

    /** A copy of its place in the world. */
    public Vector3d position() {
        return source().position();
    }

    /** Fixes it there; it follows nothing from then on. */
    public StreamingPoint setPosition(Vector3dc position) {
        source().setPosition(position);
        return this;
    }

    /** Those that it names itself. */
    public Radii radii() {
        return source().radii();
    }

    /** Replaces both radii. One that is null is inherited. */
    public StreamingPoint setRadii(Radii radii) {
        source().setRadii(radii);
        return this;
    }

    /** Whether it counts for the rule. */
    public boolean isEnabled() {
        return source().isEnabled();
    }

    /** A source that is not enabled holds nothing. */
    public StreamingPoint setEnabled(boolean enabled) {
        source().setEnabled(enabled);
        return this;
    }

    /** Whether no layer reaches further from it than its own radii. */
    public boolean capsLayers() {
        return source().capsLayers();
    }

    /** Whether it keeps every layer within its own radii, as a thin spectator would. */
    public StreamingPoint setCapLayers(boolean capLayers) {
        source().setCapLayers(capLayers);
        return this;
    }

    /** Any field of a {@code StreamingSource}, such as {@code lookAhead}, as a {@linkplain dev.vicinity.record.Values stored value}; or null. */
    public @Nullable Object get(String field) {
        return source().field(field);
    }

    /** Takes what {@link dev.vicinity.record.Values#of} takes. Null empties the field. Only a source that follows a camera can be a frustum. */
    public StreamingPoint set(String field, @Nullable Object value) {
        source().setField(field, value);
        return this;
    }

    /** Ends it for good. What only it held is released. */
    public void remove() {
        source().remove();
    }

    private LiveSource source() {
        holder.check();
        return source;
    }
}
