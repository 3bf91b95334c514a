package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.bullet.Shapes;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The colliders that do not move. In a space of its own, each only enters Bullet once a body or a ray comes near, so that
 * landing a forest, or a jump of the origin, costs by what is touched and not by what stands. On a map that wraps, it
 * enters once for each repeat of it that something comes near.
 */
final class Fixtures {
    /** Is told the sphere around each collider that comes or goes, and whether it was the game's doing or streaming's. */
    interface Listener {
        void changed(Vector3dc centre, double radius, boolean byTheGame);
    }

    /** A collider that is moved further than this many metres at once is made afresh. */
    private static final double LONGEST_SLIDE = 2;

    /** Of those that are in Bullet. */
    final Set<Fixture> largeBoxes = new LinkedHashSet<>();

    private final Space space;

    private final Listener listener;

    private final Shapes shapes;
    private final RowColliders rows;
    private final Map<LiveEntity, Fixture> all = new LinkedHashMap<>();
    private final Map<CellKey, Set<Fixture>> patches = new HashMap<>();
    private final Set<Fixture> wide = new LinkedHashSet<>();

    private final Set<Fixture> armed = new LinkedHashSet<>();

    /** That by which the fixtures' places are wrapped. */
    private Torus torus = Torus.NONE;

    Fixtures(Space space, Shapes shapes, RowColliders rows, Listener listener) {
        this.rows = rows;
        this.space = space;
        this.shapes = shapes;
        this.listener = listener;
    }

    @Nullable
    Fixture get(LiveEntity entity) {
        return all.get(entity);
    }

    void put(LiveEntity entity, PlacedForm collider) {
        Fixture before = all.get(entity);
        Pose box = Fixture.placeOf(entity, collider);
        Vector3dc at = box.at();
        Pose place = new Pose(new Vector3d(torus.wrapX(at.x()), at.y(), torus.wrapZ(at.z())), box.turn());
        if (before != null
                && before.collider.isLike(collider)
                && before.place.at().distance(place.at()) < LONGEST_SLIDE) {
            if (!before.place.equals(place)) {
                unfile(before, true);
                before.slideTo(place, space);
                file(before, true);
            }
            return;
        }
        Fixture fixture = new Fixture(entity, collider, place, shapes, before);
        remove(entity, true);
        all.put(entity, fixture);
        file(fixture, before != null);
        if (fixture.radius > Patches.WIDEST) {
            wide.add(fixture);
        }
        if (space.isShared || fixture.radius > Patches.WIDEST) {
            armNearest(fixture);
        }
    }

    void remove(LiveEntity entity, boolean byTheGame) {
        Fixture fixture = all.remove(entity);
        if (fixture != null) {
            unfile(fixture, byTheGame);
            disarm(fixture);
            fixture.retire(space);
            wide.remove(fixture);
        }
    }

    void clear() {
        List.copyOf(all.keySet()).forEach(entity -> remove(entity, false));
    }

    /** Has all collide that lies within a radius of a segment, across the ground. */
    void armAlong(Vector3dc from, Vector3dc to, double radius) {
        if (!torus.wraps()) {
            rows.buildAlong(from, to, radius);
            armAlong(from, to, radius, Space.NO_SHIFT);
            return;
        }
        List<Vector3dc> shifts = new ArrayList<>();
        for (double x : shifts(from.x() - torus.minX(), torus.x())) {
            for (double z : shifts(from.z() - torus.minZ(), torus.z())) {
                shifts.add(new Vector3d(x, 0, z));
            }
        }
        // A row's collider may lie beyond the seam, so it may be found in one repeat and be armed in another.
        shifts.forEach(
                shift -> rows.buildAlong(from.sub(shift, new Vector3d()), to.sub(shift, new Vector3d()), radius));
        for (Vector3dc shift : shifts) {
            Vector3dc start = from.sub(shift, new Vector3d());
            Vector3dc end = to.sub(shift, new Vector3d());
            armAlong(start, end, radius, shift);
            wide.forEach(fixture -> armIfNear(fixture, start, end, radius, shift));
        }
    }

    /** False only if none that is in Bullet comes within a radius of a place. */
    boolean isAnyNear(Vector3dc at, double radius) {
        if (armed.isEmpty() || torus.wraps() || radius > Patches.SIDE) {
            return !armed.isEmpty();
        }
        Predicate<Fixture> isNear = fixture -> fixture.place.at().distance(at) <= radius + fixture.radius;
        boolean[] isAny = {!wide.isEmpty() && wide.stream().anyMatch(isNear)};
        Patches.around(
                at,
                radius,
                key -> isAny[0] =
                        isAny[0] || patches.getOrDefault(key, Set.of()).stream().anyMatch(isNear));
        return isAny[0];
    }

    /** After a jump of the origin, or a change of space. */
    void reseat() {
        List.copyOf(armed).forEach(this::disarm);
        (space.isShared ? all.values() : wide).forEach(this::armNearest);
    }

    /** After the viewer has moved on a map that wraps, or the map's periods have changed. */
    void followViewer() {
        if (!torus.equals(space.origin.torus())) {
            torus = space.origin.torus();
            List.copyOf(armed).forEach(this::disarm);
            List.copyOf(all.values()).forEach(fixture -> put(fixture.entity, fixture.collider));
            reseat();
        }
        List.copyOf(armed).stream()
                .filter(fixture -> !fixture.isOnlyAt(nearestShift(fixture)))
                .forEach(fixture -> {
                    disarm(fixture);
                    armNearest(fixture);
                });
    }

    /** To the repeat of the map that is so far from where the map begins, and to the two beside it. */
    private static double[] shifts(double along, double period) {
        double own = period == 0 ? 0 : Math.floor(along / period);
        return period == 0
                ? new double[] {0}
                : new double[] {(own - 1) * period, own * period + 0.0, (own + 1) * period};
    }

    private void armAlong(Vector3dc from, Vector3dc to, double radius, Vector3dc shift) {
        Patches.along(patches, from, to, radius, patch -> {
            for (Fixture fixture : patch) {
                armIfNear(fixture, from, to, radius, shift);
            }
        });
    }

    private void armIfNear(Fixture fixture, Vector3dc from, Vector3dc to, double radius, Vector3dc shift) {
        if (Patches.distance(fixture.place.at().x(), fixture.place.at().z(), from, to)
                <= radius + fixture.radius + Patches.SLACK) {
            arm(fixture, shift);
        }
    }

    private Vector3dc nearestShift(Fixture fixture) {
        return space.shiftOf(fixture.place.at().x(), fixture.place.at().z());
    }

    private void armNearest(Fixture fixture) {
        arm(fixture, nearestShift(fixture));
    }

    private void arm(Fixture fixture, Vector3dc shift) {
        Form form = fixture.collider.form();
        if (armed.add(fixture)
                && fixture.radius > Crossings.LARGE
                && form.kind() == Form.Kind.BOX
                && !form.isSheared()) {
            largeBoxes.add(fixture);
        }
        fixture.enter(space, shift);
    }

    private void disarm(Fixture fixture) {
        armed.remove(fixture);
        largeBoxes.remove(fixture);
        fixture.leave(space);
    }

    private void file(Fixture fixture, boolean byTheGame) {
        listener.changed(fixture.place.at(), fixture.radius, byTheGame);
        forPatchesOf(
                fixture,
                key -> patches.computeIfAbsent(key, unused -> new LinkedHashSet<>(4))
                        .add(fixture));
    }

    private void unfile(Fixture fixture, boolean byTheGame) {
        listener.changed(fixture.place.at(), fixture.radius, byTheGame);
        forPatchesOf(
                fixture,
                key -> patches.computeIfPresent(key, (unused, patch) -> {
                    patch.remove(fixture);
                    return patch.isEmpty() ? null : patch;
                }));
    }

    private static void forPatchesOf(Fixture fixture, Consumer<CellKey> action) {
        if (fixture.radius <= Patches.WIDEST) {
            Patches.around(fixture.place.at(), fixture.radius, action);
        }
    }
}
