package dev.vicinity.editor.internal.tool;

import dev.vicinity.Pick;
import dev.vicinity.editor.internal.command.Draft;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.session.OpenMap;
import dev.vicinity.inspector.internal.draw.Box;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongPredicate;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Finds what lies under the pointer. */
public final class Picker {
    /** Metres. */
    static final double FURTHEST = 5000;

    static final String OUT_OF_SIGHT =
            "Point at the ground, within what the view loads. Fly nearer, or load further under View";

    private static final int MOST_PASSED_THROUGH = 64;
    private static final double NEAR_A_MARKER = 10;

    private final Toolbox tools;

    Picker(Toolbox tools) {
        this.tools = tools;
    }

    /** An entity, and where the pointer is on it. */
    record Hit(long id, Vector3d place) {}

    /** A marker, or else what is drawn there: that may be the script's, or the terrain. */
    @Nullable
    Hit anything(Pointer at) {
        Lens lens = tools.lens();
        return tools.outlines.markers().stream()
                .filter(marker -> lens.distance(at, marker.place()) < NEAR_A_MARKER)
                .min(Comparator.comparingDouble(marker -> lens.distance(at, marker.place())))
                .orElseGet(() -> drawn(at, id -> true));
    }

    /** The entity of the map that is there, or null. */
    @Nullable
    EntityNode entity(@Nullable Hit hit) {
        OpenMap map = tools.editor.map;
        return hit == null || !map.stage.has(hit.id()) ? null : new Draft(map.document, map).find(hit.id());
    }

    /** Where something could stand: on a model of the map's or on the ground. Null in the sky. */
    public @Nullable Vector3d surface(Pointer at) {
        Hit model = drawn(at, tools.editor.map.stage::has);
        Vector3d ground = ground(at, 0);
        Vector3dc eye = tools.editor.viewer.position();
        return model != null && (ground == null || model.place().distance(eye) < ground.distance(eye))
                ? model.place()
                : ground;
    }

    /** Where the pointer's ray comes to a height above the ground, which is at 0 where there is no terrain. Null in the sky. */
    @Nullable
    Vector3d ground(Pointer at, double height) {
        Lens lens = tools.lens();
        Vector3d ray = lens.ray(at);
        DoubleUnaryOperator clearance = metres -> {
            Vector3d place = ray.mul(metres, new Vector3d()).add(lens.eye);
            return place.y - height - tools.editor.map.floorAt(place.x, place.z);
        };
        double side = Math.signum(clearance.applyAsDouble(0));
        for (double near = 0, far = 0.5; near < FURTHEST; near = far, far = 1.02 * far + 0.5) {
            if (side * clearance.applyAsDouble(far) <= 0) {
                while (far - near > 1e-4) {
                    double middle = (near + far) / 2;
                    if (side * clearance.applyAsDouble(middle) > 0) {
                        near = middle;
                    } else {
                        far = middle;
                    }
                }
                Vector3d place = ray.mul(far).add(lens.eye);
                return place.set(place.x, tools.editor.map.floorAt(place.x, place.z) + height, place.z);
            }
        }
        return null;
    }

    /** Null for a place where what is put down would not show: beyond what the view loads, or in another repeat of the map. */
    @Nullable
    Vector3d ifInSight(@Nullable Vector3d place) {
        Lens lens = tools.lens();
        return place != null
                        && Math.hypot(place.x - lens.eye.x(), place.z - lens.eye.z()) <= tools.editor.viewer.radius()
                        && lens.near(place).distance(place) < 1
                ? place
                : null;
    }

    /** The roots that stand within a box of the window. */
    List<Long> within(Pointer from, Pointer to) {
        Lens lens = tools.lens();
        OpenMap map = tools.editor.map;
        Box box = new Box(
                Math.min(from.x(), to.x()),
                Math.min(from.y(), to.y()),
                Math.abs(from.x() - to.x()),
                Math.abs(from.y() - to.y()));
        return map.standingNear(lens.eye, Math.min(1.2 * tools.editor.viewer.radius(), FURTHEST)).stream()
                .filter(group -> {
                    Vector2d point = lens.project(map.placeOf(group));
                    return point != null && box.contains(point.x, point.y);
                })
                .map(Group::id)
                .toList();
    }

    /** The first drawn triangle of an entity that passes a test. */
    private @Nullable Hit drawn(Pointer at, LongPredicate test) {
        Lens lens = tools.lens();
        Vector3d ray = lens.ray(at);
        Vector3d from = new Vector3d(lens.eye);
        Vector3d end = ray.mul(FURTHEST, new Vector3d()).add(from);
        for (int i = 0; i < MOST_PASSED_THROUGH; i++) {
            Pick pick = tools.editor.map.world.entities().pick(from, end);
            if (pick == null || test.test(pick.entity().id())) {
                return pick == null ? null : new Hit(pick.entity().id(), pick.position());
            }
            if (pick.entity().hasComponent("TerrainStream")) {
                return null;
            }
            from = pick.position().fma(0.01, ray);
        }
        return null;
    }
}
