package dev.vicinity.internal.stream.source;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.Traits;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A source as it is now: a fixed point, something that is followed, or an entity. */
public final class LiveSource {
    private final Sources sources;
    private final long arrival;
    private final Vector3d position = new Vector3d();
    private final Vector3d polled = new Vector3d();

    public final @Nullable LiveEntity entity;

    private @Nullable Consumer<Vector3d> follower;
    private String name = "";
    private @Nullable Supplier<Frustum> camera;

    /** The fields as a {@code StreamingSource} has them. What the rule reads, below, is parsed from them. */
    private Table fields = Table.EMPTY;

    private @Nullable Table offered;
    private Radii radii = Radii.NONE;
    private boolean enabled = true;
    private boolean capLayers;
    private Traits traits = Traits.NONE;

    private @Nullable Frustum view;
    private @Nullable VelocityTracker tracker;

    LiveSource(Sources sources, @Nullable LiveEntity entity, long arrival) {
        this.sources = sources;
        this.entity = entity;
        this.arrival = arrival;
    }

    /** How many sources came before this one. */
    public long arrival() {
        return arrival;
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

    /** Fixes the source at a point. */
    public void setPosition(Vector3dc point) {
        sources.checkReachable(point);
        follower = null;
        moveTo(point.x(), point.y(), point.z());
    }

    /** Makes the source ask for its position in every step. */
    public void follow(Consumer<Vector3d> positionInto) {
        follower = positionInto;
    }

    public @Nullable Consumer<Vector3d> follower() {
        return follower;
    }

    public Radii radii() {
        return radii;
    }

    public void setRadii(Radii changed) {
        applyFields(fields.with("loadRadius", changed.inOrder().load()).with("unloadRadius", changed.unload()));
    }

    public Traits traits() {
        return traits;
    }

    public @Nullable Object field(String name) {
        return Builtin.SOURCE_FIELDS.get(fields, name);
    }

    /** Sets a field of a {@code StreamingSource} where it is kept, which for an entity is its component. Null empties it. */
    public void setField(String name, @Nullable Object value) {
        if (entity != null) {
            sources.world.components.set(entity, Builtin.SOURCE, name, value);
            return;
        }
        if (value != null) {
            sources.beforeSetting.accept(this, Table.of(name, value));
        }
        setFields(Builtin.SOURCE_FIELDS.clear(fields, name).with(name, value));
    }

    /** Replaces all the fields of a source that is no entity. */
    public void setFields(Table all) {
        checkFields(all, camera != null);
        applyFields(all);
    }

    /** Checks the fields of a source that is no entity. */
    static void checkFields(Table fields, boolean hasCamera) {
        Builtin.SOURCE_FIELDS.check(fields);
        for (String worldWide : List.of("cellSize", "budget")) {
            if (fields.get(worldWide) != null) {
                throw new InputException("is a setting of the world: use configure").in(worldWide);
            }
        }
        if (!hasCamera && Traits.of(fields).frustum()) {
            throw needsCamera();
        }
    }

    public static InputException needsCamera() {
        return new InputException("a frustum is what a camera sees, so the source must be an entity that has a Camera")
                .in("shape");
    }

    /** Gives the source a camera, for the shape "frustum". */
    public void seeThrough(Supplier<Frustum> camera) {
        this.camera = camera;
    }

    /** Takes a provider's name and fields only if they have changed, so that a tuning is not undone in every step. */
    void offer(String newName, Table checked) {
        if (!checked.equals(offered) || !newName.equals(name)) {
            offered = checked;
            name = newName;
            applyFields(checked);
        }
    }

    void applyFields(Table checked) {
        if (checked.equals(fields)) {
            return;
        }
        fields = checked;
        sources.revision += Builtin.radii(fields).equals(radii) ? 0 : 1;
        radii = Builtin.radii(fields);
        enabled = !Boolean.FALSE.equals(fields.get("enabled"));
        capLayers = Boolean.TRUE.equals(fields.get("capLayers"));
        traits = Traits.of(fields);
        tracker = traits.lookAhead() == 0 ? null : Objects.requireNonNullElseGet(tracker, VelocityTracker::new);
        view = null;
        sources.changed = true;
    }

    /** Measures the source's velocity, once in each step. */
    void track(double now, Torus torus) {
        if (tracker != null) {
            poll();
            sources.changed |= tracker.observe(position, now, torus) && enabled;
        }
    }

    /** The fields that have been set, without defaults. */
    public Table fields() {
        return fields;
    }

    /** Replaces the fields by checked ones where they are kept, which for an entity is its component. */
    public void tune(Table tuned) {
        if (entity == null) {
            applyFields(tuned);
        } else {
            sources.world.components.put(entity, Builtin.SOURCE, tuned);
        }
    }

    public boolean isEnabled() {
        return enabled;
    }

    public void setEnabled(boolean enabled) {
        applyFields(fields.with("enabled", enabled));
    }

    public boolean capsLayers() {
        return capLayers;
    }

    public void setCapLayers(boolean capLayers) {
        applyFields(fields.with("capLayers", capLayers));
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
        if (traits.frustum()) {
            Frustum now = entity != null
                    ? sources.scene.viewOf(entity)
                    : requireNonNull(camera).get();
            sources.changed |= enabled && !Objects.equals(now, view);
            view = now;
        }
    }

    public double distanceTo(double x, double z) {
        Torus torus = sources.torus();
        return position.distance(x + torus.shiftX(x, position.x), position.y, z + torus.shiftZ(z, position.z));
    }

    /** The source as it was when it was last polled. */
    public Source snapshot() {
        Vector3dc ahead = tracker == null || tracker.velocity().lengthSquared() == 0
                ? null
                : tracker.velocity().mul(traits.lookAhead(), new Vector3d());
        return new Source(position.x, position.y, position.z, radii, capLayers, traits, ahead, view);
    }

    private void moveTo(double x, double y, double z) {
        // Ignores a position that is not finite, as from a camera with a broken matrix.
        if (Double.isFinite(x + y + z)) {
            sources.changed |=
                    enabled && (x != position.x || z != position.z || (sources.heedsHeight && y != position.y));
            position.set(x, y, z);
        }
    }
}
