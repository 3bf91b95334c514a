package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A source as it is now: a fixed point, something that is followed, or an entity. */
public final class Anchor {
    private final Sources sources;
    private final long arrival;
    private final Vector3d position = new Vector3d();
    private final Vector3d polled = new Vector3d();

    final @Nullable LiveEntity entity;

    private @Nullable Consumer<Vector3d> follower;
    private String name = "";
    private Radii radii = Radii.NONE;
    private boolean enabled = true;
    private boolean capLayers;

    Anchor(Sources sources, @Nullable LiveEntity entity, long arrival) {
        this.arrival = arrival;
        this.sources = sources;
        this.entity = entity;
    }

    /** How many sources came before it. */
    public long arrival() {
        return arrival;
    }

    public @Nullable LiveEntity entity() {
        return entity;
    }

    public String name() {
        return entity == null ? name : entity.name();
    }

    public void setName(String name) {
        this.name = requireNonNull(name, "name");
    }

    public Vector3d position() {
        return position(new Vector3d());
    }

    Vector3d position(Vector3d into) {
        poll();
        return into.set(position);
    }

    /** Fixes it at a point. */
    public void setPosition(Vector3dc point) {
        sources.checkReachable(point);
        follower = null;
        moveTo(point.x(), point.y(), point.z());
    }

    /** Has it ask for its position in every step. */
    public void follow(Consumer<Vector3d> positionInto) {
        follower = positionInto;
    }

    public Radii radii() {
        return radii;
    }

    public void setRadii(Radii radii) {
        sources.revision += radii.equals(this.radii) ? 0 : 1;
        this.radii = radii.inOrder();
        sources.changed = true;
    }

    /** Sets the radii where they are kept, which for an entity is its component. */
    public void tune(Radii tuned) {
        if (entity == null) {
            setRadii(tuned);
            return;
        }
        Table fields = sources.world.components.require(entity, Builtin.SOURCE);
        sources.world.components.put(
                entity, Builtin.SOURCE, fields.with("loadRadius", tuned.load()).with("unloadRadius", tuned.unload()));
    }

    public boolean isEnabled() {
        return enabled;
    }

    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
        sources.changed = true;
    }

    public boolean capsLayers() {
        return capLayers;
    }

    public void setCapLayers(boolean capLayers) {
        this.capLayers = capLayers;
        sources.changed = true;
    }

    public void remove() {
        sources.remove(this);
    }

    void poll() {
        if (entity != null) {
            Transform at = entity.worldTransform();
            moveTo(at.x(), at.y(), at.z());
        } else if (follower != null) {
            follower.accept(polled);
            moveTo(polled.x, polled.y, polled.z);
        }
    }

    double distanceTo(double x, double z) {
        return position.distance(x, position.y, z);
    }

    /** As it was when it was last polled. */
    public Source snapshot() {
        return new Source(position.x, position.z, radii, capLayers);
    }

    private void moveTo(double x, double y, double z) {
        // A camera whose matrix has broken down must not take the world with it.
        if (Double.isFinite(x + y + z)) {
            sources.changed |= enabled && (x != position.x || z != position.z);
            position.set(x, y, z);
        }
    }
}
