package dev.vicinity.editor.internal.tool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The dots by which the selected stamp is reshaped. */
final class StampHandles {
    private static final double REACH = 11;
    private static final double LEAST_METRES = 0.5;

    /** Points from the middle up to the dot that sets the height. */
    private static final double MAST = 100;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** @param change gives the stamp with the dot under the pointer, or null */
    private record Dot(Vector3d place, double radius, Color colour, Function<Pointer, @Nullable Stamp> change) {}

    /** The drag of one dot. The terrain shows it as it goes. */
    final class Grip implements Drag {
        private final Function<Pointer, @Nullable Stamp> change;

        private @Nullable Stamp changed;

        Grip(Function<Pointer, @Nullable Stamp> change) {
            this.change = change;
        }

        StoredStamp shown() {
            return changed == null ? stored : stored.with(changed);
        }

        @Override
        public void follow(Pointer at) {
            Stamp next = change.apply(at);
            if (next != null && !next.equals(changed)) {
                changed = next;
                tools.editor.map.stamps.preview(shown());
            }
        }

        @Override
        public void finish() {
            tools.editor.run(new Shaping.ChangeStamp(stored.id(), shown().stamp()));
            cancel();
        }

        @Override
        public void cancel() {
            tools.editor.map.stamps.endPreview();
        }

        @Override
        public String describe() {
            return changed == null ? "" : StampHandles.describe(changed);
        }
    }

    private final Toolbox tools;
    private final Lens lens;
    private final StoredStamp stored;

    StampHandles(Toolbox tools, StoredStamp stored) {
        this.tools = tools;
        this.stored = stored;
        lens = tools.lens();
    }

    static String describe(Stamp stamp) {
        Stamp.Outline outline = Stamps.outlineOf(stamp);
        if (outline == null) {
            return "A road through " + ((Stamp.Road) stamp).points().size() + " points";
        }
        String size = outline.isDisc()
                ? String.format(Locale.ROOT, "A radius of %.1f m", outline.radius())
                : String.format(
                        Locale.ROOT,
                        "%.1f by %.1f m, turned by %.0f°",
                        outline.sizeX(),
                        outline.sizeZ(),
                        outline.rotation());
        return stamp instanceof Stamp.Flatten level && level.height() != null
                ? size + String.format(Locale.ROOT, ", at a height of %.2f m", level.height())
                : size;
    }

    @Nullable
    Drag grab(Pointer at) {
        Dot dot = dotAt(dots(), at);
        return dot == null ? null : new Grip(dot.change());
    }

    /** Null unless the pointer is on the stamp. */
    @Nullable
    Drag grabWhole(Pointer start) {
        Vector3d from = tools.picker.ground(start, 0);
        return from == null || !Stamps.covers(stored.stamp(), from)
                ? null
                : new Grip(across(from, to -> Stamps.moved(stored.stamp(), to.x - from.x, to.z - from.z)));
    }

    void draw(Sketch sketch, @Nullable Pointer pointer) {
        Stamps.draw(tools, sketch, stored.stamp(), Palette.AMBER);
        List<Dot> dots = dots();
        Dot lit = pointer == null ? null : dotAt(dots, pointer);
        for (Dot dot : dots) {
            lens.line(sketch, dot.place(), tools.onGround(dot.place().x, dot.place().z), 2, dot.colour());
            lens.dot(sketch, dot.place(), dot.radius(), dot.equals(lit) ? Color.YELLOW : dot.colour());
        }
    }

    private @Nullable Dot dotAt(List<Dot> dots, Pointer at) {
        return dots.stream()
                .filter(dot -> lens.distance(at, dot.place()) < REACH)
                .min(Comparator.comparingDouble(dot -> lens.distance(at, dot.place())))
                .orElse(null);
    }

    private List<Dot> dots() {
        Stamp stamp = stored.stamp();
        if (stamp instanceof Stamp.Road road) {
            return dotsOf(road);
        }
        Stamp.Outline outline = requireNonNull(Stamps.outlineOf(stamp));
        Vector3d middle = tools.onGround(outline.x(), outline.z());
        List<Dot> dots = new ArrayList<>();
        dots.add(new Dot(
                middle, 7, Palette.TEXT, across(middle, to -> Stamps.withOutline(stamp, outline.at(to.x, to.z)))));
        for (int side = 0; side < 4; side++) {
            boolean alongX = side % 2 == 0;
            double half = (side < 2 ? 1 : -1) * (outline.radius() + (alongX ? outline.sizeX() : outline.sizeZ()) / 2);
            Vector3d edge = Stamps.inWorld(outline, alongX ? half : 0, alongX ? 0 : half);
            Vector3d place = tools.onGround(edge.x, edge.z);
            dots.add(new Dot(
                    place,
                    6,
                    Palette.AMBER,
                    across(place, to -> Stamps.withOutline(stamp, reaching(outline, to, alongX)))));
        }
        if (!outline.isDisc()) {
            dots.add(turningDot(outline));
        }
        if (stamp instanceof Stamp.Flatten level) {
            dots.add(heightDot(level, middle));
        }
        return dots;
    }

    private Dot turningDot(Stamp.Outline o) {
        Vector3d corner = Stamps.inWorld(o, o.sizeX() / 2, o.sizeZ() / 2);
        Vector3d place = tools.onGround(corner.x, corner.z);
        return new Dot(place, 6, Palette.ACCENT, at -> {
            Vector3d to = slid(place, at);
            if (to == null) {
                return null;
            }
            double radians = Math.atan2(to.x - o.x(), to.z - o.z()) - Math.atan2(o.sizeX(), o.sizeZ());
            double degrees = tools.options.atAngle(Math.IEEEremainder(Math.toDegrees(radians), 360), at) + 0.0;
            return Stamps.withOutline(
                    stored.stamp(), new Stamp.Outline(o.x(), o.y(), o.z(), 0, o.sizeX(), o.sizeZ(), degrees));
        });
    }

    private Dot heightDot(Stamp.Flatten level, Vector3d middle) {
        double mast = MAST * lens.metresPerPoint(middle);
        double before = requireNonNullElse(level.height(), middle.y);
        return new Dot(new Vector3d(middle).add(0, mast, 0), 6, Palette.GREEN, at -> {
            double height = Stamps.tidy(tools.options.onGrid(before + lens.along(at, middle, UP) - mast, at));
            return Math.abs(height) < Stamp.HIGHEST
                    ? new Stamp.Flatten(level.outline(), height, level.falloff(), level.color())
                    : null;
        });
    }

    /** Each point has a dot, and a small one between two puts in another. */
    private List<Dot> dotsOf(Stamp.Road road) {
        List<Dot> dots = new ArrayList<>();
        List<Stamp.Point> points = road.points();
        for (int half = 0; half < 2 * points.size() - 1; half++) {
            int index = (half + 1) / 2;
            boolean isNew = half % 2 == 1;
            Stamp.Point before = points.get(half / 2);
            Stamp.Point after = points.get(index);
            Vector3d place = tools.onGround((before.x() + after.x()) / 2, (before.z() + after.z()) / 2);
            dots.add(new Dot(place, isNew ? 3.5 : 7, isNew ? Palette.AMBER : Palette.TEXT, across(place, to -> {
                List<Stamp.Point> changed = new ArrayList<>(points);
                if (isNew) {
                    changed.add(index, new Stamp.Point(to.x, null, to.z));
                } else {
                    changed.set(index, new Stamp.Point(to.x, after.y(), to.z));
                }
                return Stamps.withPoints(road, changed);
            })));
        }
        return dots;
    }

    /** A dot slides on a level plane, since the ground changes under it. On a map that wraps, it stays in its own repeat. */
    private @Nullable Vector3d slid(Vector3dc from, Pointer at) {
        Vector3d to = lens.onPlane(at, from, UP);
        return to == null ? null : to.sub(lens.near(from)).add(from);
    }

    private Function<Pointer, @Nullable Stamp> across(Vector3dc from, Function<Vector3d, Stamp> change) {
        return at -> {
            Vector3d to = slid(from, at);
            return to == null
                    ? null
                    : change.apply(new Vector3d(
                            Stamps.tidy(tools.options.onGrid(to.x, at)),
                            0,
                            Stamps.tidy(tools.options.onGrid(to.z, at))));
        };
    }

    private static Stamp.Outline reaching(Stamp.Outline outline, Vector3dc edge, boolean alongX) {
        Vector3d own = Stamps.inOutline(outline, edge);
        double half =
                Math.max(LEAST_METRES, Stamps.tidy(outline.isDisc() ? own.length() : Math.abs(alongX ? own.x : own.z)));
        return outline.isDisc()
                ? new Stamp.Outline(outline.x(), outline.y(), outline.z(), half, 0, 0, outline.rotation())
                : new Stamp.Outline(
                        outline.x(),
                        outline.y(),
                        outline.z(),
                        0,
                        alongX ? 2 * half : outline.sizeX(),
                        alongX ? outline.sizeZ() : 2 * half,
                        outline.rotation());
    }
}
