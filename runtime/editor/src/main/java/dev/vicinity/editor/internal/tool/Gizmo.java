package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The handles of the selection at one moment. They are as large on the screen wherever that is. */
final class Gizmo {
    static final int NONE = -1;

    /** The handles 0 to 2 are the axes. */
    private static final int MIDDLE = 3;

    private static final double LENGTH = 84;
    private static final double REACH = 9;
    private static final int PIECES_OF_A_RING = 48;
    private static final double POINTS_TO_DOUBLE = 120;
    private static final double LEAST_FACTOR = 0.01;
    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** Red, green and blue, as far as the colour-blind can tell those apart. */
    private static final List<Color> COLOURS =
            List.of(new Color(0xff6a3d), Palette.GREEN, new Color(0x3d9bff), Palette.TEXT);

    private final Toolbox tools;
    private final Options options;
    private final Lens lens;
    private final Vector3d pivot = new Vector3d();

    /** The first entity's place, which is what snaps to the grid. */
    private final Vector3d anchor;

    private final Quaterniond frame;
    private final double metres;

    /** {@code motion} is that of the drag that is under way. */
    Gizmo(Toolbox tools, Placement selection, @Nullable Motion motion) {
        this.tools = tools;
        options = tools.options;
        lens = tools.lens();
        anchor = lens.near(selection.first().position());
        frame = options.handles == Options.Handles.SCALE ? selection.first().rotation() : new Quaterniond();
        pivot.set(lens.near(options.handles == Options.Handles.SCALE ? selection.foot() : selection.middle()));
        if (motion instanceof Motion.Move) {
            pivot.set(motion.apply(Transform.IDENTITY.withPosition(pivot.x, pivot.y, pivot.z), tools.editor.map)
                    .position());
        }
        metres = LENGTH * lens.metresPerPoint(pivot);
    }

    /** Where a selection is. It scales about its foot, so that it does not sink into the ground. */
    record Placement(Transform first, Vector3dc middle, Vector3dc foot) {
        static Placement of(List<EntityNode> tops) {
            Vector3d middle = new Vector3d();
            double lowest = Double.POSITIVE_INFINITY;
            for (EntityNode node : tops) {
                Transform world = node.world();
                middle.add(world.position());
                lowest = Math.min(lowest, world.y() - node.footing(world));
            }
            middle.div(tops.size());
            return new Placement(tops.get(0).world(), middle, new Vector3d(middle.x, lowest, middle.z));
        }
    }

    int handleAt(Pointer at) {
        if (options.handles != Options.Handles.TURN && lens.distance(at, pivot) < 1.4 * REACH) {
            return MIDDLE;
        }
        int nearest = NONE;
        double least = REACH;
        for (int handle = 0; handle < MIDDLE; handle++) {
            double distance = lens.distance(at, shapeOf(handle));
            if (distance < least) {
                least = distance;
                nearest = handle;
            }
        }
        return nearest;
    }

    void draw(Sketch sketch, int lit) {
        for (int handle = 0; handle < MIDDLE; handle++) {
            Color colour = handle == lit ? Color.YELLOW : COLOURS.get(handle);
            List<Vector3d> shape = shapeOf(handle);
            lens.path(sketch, shape, 5, Palette.faded(Palette.WELL, 0.45));
            lens.path(sketch, shape, 3, colour);
            Vector2d from = lens.project(pivot);
            Vector2d tip = lens.project(shape.get(1));
            if (options.handles == Options.Handles.SCALE) {
                lens.dot(sketch, shape.get(1), 6, colour);
            } else if (options.handles == Options.Handles.MOVE
                    && from != null
                    && tip != null
                    && tip.distance(from) > 1) {
                Vector2d ahead = tip.sub(from, new Vector2d()).normalize(9);
                Vector2d aside = new Vector2d(ahead).perpendicular().mul(0.75);
                Vector2d base = tip.sub(ahead, new Vector2d());
                sketch.triangle(ahead.add(tip), base.add(aside, new Vector2d()), base.sub(aside), colour);
            }
        }
        if (options.handles != Options.Handles.TURN) {
            lens.dot(sketch, pivot, 7, lit == MIDDLE ? Color.YELLOW : COLOURS.get(MIDDLE));
        }
    }

    EntityDrag.Handle grab(int handle, Pointer start) {
        return switch (options.handles) {
            case MOVE -> handle == MIDDLE ? acrossTheGround(start, pivot) : alongAnAxis(handle, start);
            case TURN -> aboutAnAxis(handle, start);
            case SCALE -> scaling(handle, start);
        };
    }

    /** The place that was taken hold of stays under the pointer. */
    EntityDrag.Handle acrossTheGround(Pointer start, Vector3dc held) {
        double height = held.y() - tools.editor.map.floorAt(held.x(), held.z());
        Function<Pointer, @Nullable Vector3d> place =
                at -> options.snapsToGround ? tools.picker.ground(at, height) : lens.onPlane(at, held, UP);
        Vector3d from = place.apply(start);
        return at -> {
            Vector3d to = place.apply(at);
            return from == null || to == null
                    ? null
                    : moving(new Vector3d(snapped(0, to.x - from.x, at), 0, snapped(2, to.z - from.z, at)));
        };
    }

    private EntityDrag.Handle alongAnAxis(int axis, Pointer start) {
        double from = lens.along(start, pivot, axisOf(axis));
        return at -> {
            double way = lens.along(at, pivot, axisOf(axis)) - from;
            return Math.abs(way) < Picker.FURTHEST ? moving(axisOf(axis).mul(snapped(axis, way, at))) : null;
        };
    }

    private double snapped(int axis, double way, Pointer at) {
        return options.onGrid(anchor.get(axis) + way, at) - anchor.get(axis);
    }

    private EntityDrag.Step moving(Vector3d by) {
        return new EntityDrag.Step(
                new Motion.Move(by, options.snapsToGround),
                String.format(Locale.ROOT, "Moving by %.2f m", by.length()));
    }

    /** A ring that is seen from its edge turns with the pointer's way along it. */
    private EntityDrag.Handle aboutAnAxis(int handle, Pointer start) {
        Vector3d axis = axisOf(handle);
        Vector3d sight = pivot.sub(lens.eye, new Vector3d()).normalize();
        Vector3d from = Math.abs(axis.dot(sight)) < 0.2 ? null : lens.onPlane(start, pivot, axis);
        Vector3d tangent = sight.cross(axis, new Vector3d()).normalize();
        return at -> {
            Vector3d to = lens.onPlane(at, pivot, axis);
            double radians = from == null
                    ? (lens.along(at, pivot, tangent) - lens.along(start, pivot, tangent)) / metres
                    : to == null ? Double.NaN : from.sub(pivot, new Vector3d()).angleSigned(to.sub(pivot), axis);
            double degrees = options.atAngle(Math.toDegrees(radians), at);
            return Double.isNaN(degrees)
                    ? null
                    : new EntityDrag.Step(
                            new Motion.Turn(
                                    pivot,
                                    new Quaterniond().fromAxisAngleDeg(axis, degrees),
                                    options.snapsToGround && handle == 1),
                            "Turning by " + Values.describe(degrees + 0.0) + "°");
        };
    }

    private EntityDrag.Handle scaling(int handle, Pointer start) {
        return at -> {
            double raw = handle == MIDDLE
                    ? Math.pow(2, (at.x() - start.x() + start.y() - at.y()) / POINTS_TO_DOUBLE)
                    : 1 + (lens.along(at, pivot, axisOf(handle)) - lens.along(start, pivot, axisOf(handle))) / metres;
            double steps = options.snapsToGrid != at.control() ? 10 : 100;
            double factor = Math.max(LEAST_FACTOR, Math.min(Math.rint(raw * steps) / steps, 1 / LEAST_FACTOR));
            Vector3d factors = handle == MIDDLE ? new Vector3d(factor) : new Vector3d(1).setComponent(handle, factor);
            return Double.isNaN(factor)
                    ? null
                    : new EntityDrag.Step(
                            new Motion.Scale(pivot, frame, factors), "Scaling by " + Values.describe(factor));
        };
    }

    private Vector3d axisOf(int handle) {
        return frame.transform(new Vector3d().setComponent(handle, 1));
    }

    private List<Vector3d> shapeOf(int handle) {
        if (options.handles != Options.Handles.TURN) {
            return List.of(new Vector3d(pivot), axisOf(handle).mul(metres).add(pivot));
        }
        Vector3d axis = axisOf(handle);
        // The ring about the vertical is the one most used, and so the widest.
        double radius = handle == 1 ? metres : 0.75 * metres;
        return IntStream.rangeClosed(0, PIECES_OF_A_RING)
                .mapToObj(piece -> axisOf((handle + 1) % MIDDLE)
                        .rotateAxis(2 * Math.PI * piece / PIECES_OF_A_RING, axis.x, axis.y, axis.z)
                        .mul(radius)
                        .add(pivot))
                .toList();
    }
}
