package dev.vicinity.record;

import static java.util.Objects.requireNonNull;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A change to the shape of the terrain. Places and heights are the world's, in metres, wherever the terrain's entity is. A value
 * that is out of range is refused with an {@link InputException} that names its field.
 */
public sealed interface Stamp {
    /** No stamp puts the ground further than this above or below 0. */
    double HIGHEST = 1e6;

    /** Around all that it covers, with its falloff. */
    Bounds bounds();

    /** A rectangle of the ground. */
    record Bounds(double minX, double minZ, double maxX, double maxZ) {}

    /**
     * A disc or a rectangle. Its {@code y} plays no part.
     *
     * @param radius 0 for a rectangle
     * @param sizeX with {@code sizeZ}, the sides of a rectangle; 0 for a disc
     * @param rotation degrees about the y axis, as an entity turns
     */
    record Outline(double x, double y, double z, double radius, double sizeX, double sizeZ, double rotation) {
        /** It has a radius or a size, and not both. */
        public Outline {
            Limits.coordinates(x, y, z, "position");
            Limits.finite(rotation, "rotation");
            if (sizeX == 0 && sizeZ == 0) {
                length(Limits.positive(radius, "radius"), "radius");
            } else if (radius != 0) {
                throw new InputException("cannot go with radius: give one of them").in("size");
            } else {
                length(Limits.positive(sizeX, "size"), "size");
                length(Limits.positive(sizeZ, "size"), "size");
            }
        }

        /** A disc around a place. */
        public static Outline disc(double x, double z, double radius) {
            return new Outline(x, 0, z, radius, 0, 0, 0);
        }

        /** A rectangle around a place, with its sides along the axes. */
        public static Outline rectangle(double x, double z, double sizeX, double sizeZ) {
            return new Outline(x, 0, z, 0, Limits.positive(sizeX, "size"), sizeZ, 0);
        }

        /** Whether it has a radius, and no size. */
        public boolean isDisc() {
            return radius > 0;
        }

        /** The same around another place. */
        public Outline at(double otherX, double otherZ) {
            return new Outline(otherX, y, otherZ, radius, sizeX, sizeZ, rotation);
        }

        private Bounds widened(double margin) {
            double cos = Math.abs(StrictMath.cos(Math.toRadians(rotation)));
            double sin = Math.abs(StrictMath.sin(Math.toRadians(rotation)));
            double halfX = (cos * sizeX + sin * sizeZ) / 2 + radius + margin;
            double halfZ = (sin * sizeX + cos * sizeZ) / 2 + radius + margin;
            return new Bounds(x - halfX, z - halfZ, x + halfX, z + halfZ);
        }
    }

    /**
     * A place that a road passes through.
     *
     * @param y null for the ground's height there, as the stamps before the road leave it
     */
    record Point(double x, @Nullable Double y, double z) {
        /** Refuses a place that is off every map. */
        public Point {
            coordinate(x, Limits.COORDINATE, "x");
            coordinate(y, HIGHEST, "y");
            coordinate(z, Limits.COORDINATE, "z");
        }
    }

    /**
     * Levels the ground.
     *
     * @param height null for the ground's at its middle, as the stamps before it leave that
     * @param falloff the width of the bank that leads back to the ground around it
     * @param color {@code "#rrggbb"}, or {@code "#rrggbbaa"} to let the ground's own show through; null for none
     */
    record Flatten(
            Outline outline,
            @Nullable Double height,
            double falloff,
            @Nullable String color) implements Stamp {
        /** The falloff of one that names none. */
        public static final double FALLOFF = 8;

        /** Checks each field. */
        public Flatten {
            requireNonNull(outline);
            coordinate(height, HIGHEST, "height");
            length(falloff, "falloff");
            checkColor(color);
        }

        /** At the ground's height, with the usual falloff and no colour. */
        public Flatten(Outline outline) {
            this(outline, null, FALLOFF, null);
        }

        @Override
        public Bounds bounds() {
            return outline.widened(falloff);
        }
    }

    /** Lays a smooth bed through some points, level from side to side. Its falloff and colour are as those of a {@link Flatten}. */
    record Road(
            List<Point> points,
            double width,
            double falloff,
            @Nullable String color) implements Stamp {
        /** The width of one that names none. */
        public static final double WIDTH = 6;

        /** The falloff of one that names none. */
        public static final double FALLOFF = 6;

        /** A longer road is made of several. */
        public static final int MOST_POINTS = 100_000;

        /** Checks each field. */
        public Road {
            points = List.copyOf(points);
            if (points.size() < 2 || points.size() > MOST_POINTS) {
                throw InputException.expected("from 2 to " + MOST_POINTS + " points", points.size())
                        .in("points");
            }
            length(Limits.positive(width, "width"), "width");
            length(falloff, "falloff");
            checkColor(color);
        }

        /** With the usual width and falloff, and no colour. */
        public Road(List<Point> points) {
            this(points, WIDTH, FALLOFF, null);
        }

        /** The corners of the straight pieces that make up its curve. They have heights only if all its points do. */
        public List<Point> centreLine() {
            return RoadCurve.through(points);
        }

        @Override
        public Bounds bounds() {
            List<Point> line = centreLine();
            DoubleSummaryStatistics x = line.stream().mapToDouble(Point::x).summaryStatistics();
            DoubleSummaryStatistics z = line.stream().mapToDouble(Point::z).summaryStatistics();
            double margin = width / 2 + falloff;
            return new Bounds(x.getMin() - margin, z.getMin() - margin, x.getMax() + margin, z.getMax() + margin);
        }
    }

    /** Takes the ground away, whatever stamps come after it. */
    record Hole(Outline outline) implements Stamp {
        /** The outline has checked itself. */
        public Hole {
            requireNonNull(outline);
        }

        @Override
        public Bounds bounds() {
            return outline.widened(0);
        }
    }

    private static void length(double metres, String name) {
        if (Limits.notNegative(metres, name) > Limits.COORDINATE) {
            throw InputException.expected("at most 1e10 metres", metres).in(name);
        }
    }

    private static void coordinate(@Nullable Double value, double most, String name) {
        if (value != null && Math.abs(Limits.finite(value, name)) > most) {
            throw InputException.expected(
                            "a number from " + Values.describe(-most) + " to " + Values.describe(most), value)
                    .in(name);
        }
    }

    private static void checkColor(@Nullable String color) {
        if (color != null && !Pattern.matches("#\\p{XDigit}{6}(\\p{XDigit}{2})?", color)) {
            throw InputException.expected("a colour such as \"#80c0ff\"", color).in("color");
        }
    }
}
