package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.objects.PhysicsRigidBody;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The colliders that do not move. In a space of its own, each only enters Bullet once a body or a ray comes near, so that
 * landing a forest, or a jump of the origin, costs by what is touched and not by what stands.
 */
final class Fixtures {
    private static final double PATCH_SIDE = 32;

    /** Covers the margins of shapes, and the rounding of floats. */
    private static final double SLACK = 0.5;

    /** A collider that reaches further is always in Bullet, rather than in a great many patches. */
    private static final double WIDEST_IN_PATCHES = 64;

    private static final class Fixture {
        final LiveEntity entity;
        final Shapes.Form form;
        final Transform place;
        final double radius;

        @Nullable
        PhysicsRigidBody body;

        Fixture(LiveEntity entity, Shapes.Form form, double radius) {
            this.entity = entity;
            this.form = form;
            this.place = entity.worldTransform();
            this.radius = radius;
        }
    }

    private final Space space;
    private final Shapes shapes;
    private final Map<LiveEntity, Fixture> all = new LinkedHashMap<>();
    private final Map<CellKey, Set<Fixture>> patches = new HashMap<>();
    private final Set<Fixture> armed = new LinkedHashSet<>();

    /** Around the colliders that a body may have felt come or go. */
    private Box disturbed = new Box();

    Fixtures(Space space, Shapes shapes) {
        this.space = space;
        this.shapes = shapes;
    }

    void put(LiveEntity entity, Shapes.Form form) {
        Fixture before = all.get(entity);
        if (before != null && before.form.equals(form) && before.place.equals(entity.worldTransform())) {
            return;
        }
        remove(entity);
        Fixture fixture = new Fixture(entity, form, shapes.radius(form));
        all.put(entity, fixture);
        disturb(fixture);
        forPatchesOf(
                fixture,
                key -> patches.computeIfAbsent(key, unused -> new LinkedHashSet<>(4))
                        .add(fixture));
        if (isAlwaysArmed(fixture)) {
            arm(fixture);
        }
    }

    void remove(LiveEntity entity) {
        Fixture fixture = all.remove(entity);
        if (fixture == null) {
            return;
        }
        disturb(fixture);
        disarm(fixture);
        forPatchesOf(
                fixture,
                key -> patches.computeIfPresent(key, (unused, patch) -> {
                    patch.remove(fixture);
                    return patch.isEmpty() ? null : patch;
                }));
    }

    void disturb(Vector3dc centre, double radius) {
        disturbed.enclose(centre.x(), centre.y(), centre.z(), radius, radius, radius);
    }

    /** What has been disturbed since the last call, or null. */
    @Nullable
    Box takeDisturbed() {
        if (disturbed.isEmpty()) {
            return null;
        }
        Box taken = disturbed;
        disturbed = new Box();
        return taken;
    }

    /** Has all collide that lies within a radius of a segment, across the ground. */
    void armAlong(Vector3dc from, Vector3dc to, double radius) {
        CellKey min =
                CellKey.nearest(Math.min(from.x(), to.x()) - radius, Math.min(from.z(), to.z()) - radius, PATCH_SIDE);
        CellKey max =
                CellKey.nearest(Math.max(from.x(), to.x()) + radius, Math.max(from.z(), to.z()) + radius, PATCH_SIDE);
        Consumer<CellKey> armIfNear = key -> {
            Set<Fixture> patch = patches.get(key);
            if (patch != null
                    && distance((key.x() + 0.5) * PATCH_SIDE, (key.z() + 0.5) * PATCH_SIDE, from, to)
                            <= radius + PATCH_SIDE) {
                for (Fixture fixture : patch) {
                    if (distance(fixture.place.x(), fixture.place.z(), from, to) <= radius + fixture.radius + SLACK) {
                        arm(fixture);
                    }
                }
            }
        };
        if ((max.x() - (double) min.x() + 1) * (max.z() - (double) min.z() + 1) > patches.size()) {
            patches.keySet().forEach(armIfNear);
        } else {
            between(min, max, armIfNear);
        }
    }

    /** After a jump of the origin, or a change of space. */
    void reseat() {
        List<Fixture> wereArmed = List.copyOf(armed);
        wereArmed.forEach(this::disarm);
        (space.isShared ? all.values() : wereArmed)
                .stream().filter(this::isAlwaysArmed).forEach(this::arm);
    }

    private boolean isAlwaysArmed(Fixture fixture) {
        return space.isShared || fixture.radius > WIDEST_IN_PATCHES;
    }

    private void arm(Fixture fixture) {
        if (!armed.add(fixture)) {
            return;
        }
        PhysicsRigidBody body = fixture.body;
        if (body == null) {
            body = new PhysicsRigidBody(shapes.of(fixture.form), 0);
            body.setFriction(Space.FRICTION);
            body.setUserObject(fixture.entity);
            body.setPhysicsRotation(JmeTransforms.toJme(fixture.place).getRotation());
            fixture.body = body;
        }
        space.seat(body, fixture.place.x(), fixture.place.y(), fixture.place.z());
    }

    private void disarm(Fixture fixture) {
        if (armed.remove(fixture)) {
            Space.remove(requireNonNull(fixture.body));
        }
    }

    private void disturb(Fixture fixture) {
        disturb(fixture.place.position(), fixture.radius);
    }

    private static void forPatchesOf(Fixture fixture, Consumer<CellKey> action) {
        if (fixture.radius <= WIDEST_IN_PATCHES) {
            between(
                    CellKey.nearest(fixture.place.x() - fixture.radius, fixture.place.z() - fixture.radius, PATCH_SIDE),
                    CellKey.nearest(fixture.place.x() + fixture.radius, fixture.place.z() + fixture.radius, PATCH_SIDE),
                    action);
        }
    }

    private static void between(CellKey min, CellKey max, Consumer<CellKey> action) {
        for (long x = min.x(); x <= max.x(); x++) {
            for (long z = min.z(); z <= max.z(); z++) {
                action.accept(new CellKey((int) x, (int) z));
            }
        }
    }

    /** From a point to a segment. */
    private static double distance(double x, double z, Vector3dc from, Vector3dc to) {
        return java.awt.geom.Line2D.ptSegDist(from.x(), from.z(), to.x(), to.z(), x, z);
    }
}
