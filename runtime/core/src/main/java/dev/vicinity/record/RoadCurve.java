package dev.vicinity.record;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.Stamp.Point;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** The curve of a road: a cubic from each point to the next, which never climbs above both or dips below both. */
final class RoadCurve {
    /** How far a straight piece may be from the curve, in metres, unless that would take more than the most pieces. */
    private static final double TOLERANCE = 0.01;

    private static final int MOST_PIECES = 64;

    private RoadCurve() {}

    static List<Point> through(List<Point> points) {
        boolean hasHeights = points.stream().allMatch(point -> point.y() != null);
        List<Vector3d> knots = new ArrayList<>();
        for (Point point : points) {
            Vector3d knot = new Vector3d(point.x(), hasHeights ? requireNonNull(point.y()) : 0, point.z());
            if (knots.isEmpty() || across(knots.get(knots.size() - 1), knot) > TOLERANCE) {
                knots.add(knot);
            }
        }
        List<Point> line = new ArrayList<>(List.of(point(knots.get(0), hasHeights)));
        for (int i = 0; i + 1 < knots.size(); i++) {
            Vector3d from = knots.get(i);
            Vector3d chord = new Vector3d(knots.get(i + 1)).sub(from);
            // How each end's tangent differs from the chord, which is all that bends the span.
            Vector3d leaving = tangent(knots, i).sub(chord);
            Vector3d arriving = tangent(knots, i + 1).sub(chord);
            double bend = sideways(leaving, chord) + sideways(arriving, chord);
            int pieces = (int) Math.min(MOST_PIECES, Math.ceil(Math.sqrt(bend / 2 / TOLERANCE)));
            for (int piece = 1; piece < pieces; piece++) {
                double t = (double) piece / pieces;
                Vector3d at = new Vector3d(chord)
                        .mul(t)
                        .add(new Vector3d(leaving).mul(t * (1 - t) * (1 - t)))
                        .sub(new Vector3d(arriving).mul(t * t * (1 - t)))
                        .add(from);
                line.add(point(at, hasHeights));
            }
            line.add(point(knots.get(i + 1), hasHeights));
        }
        return line;
    }

    /** It is as long as the shorter span beside the knot, so that a long span does not swing wide of a sharp turn. */
    private static Vector3d tangent(List<Vector3d> knots, int index) {
        Vector3d knot = knots.get(index);
        if (index == 0 || index == knots.size() - 1) {
            return index == 0 ? new Vector3d(knots.get(1)).sub(knot) : new Vector3d(knot).sub(knots.get(index - 1));
        }
        double before = across(knots.get(index - 1), knot);
        double after = across(knot, knots.get(index + 1));
        Vector3d in = new Vector3d(knot).sub(knots.get(index - 1)).div(before);
        Vector3d out = new Vector3d(knots.get(index + 1)).sub(knot).div(after);
        double grade = in.y * out.y > 0 ? 2 * in.y * out.y / (in.y + out.y) : 0;
        Vector3d way = new Vector3d(in.x + out.x, 0, in.z + out.z);
        double length = way.length();
        return length < 1e-9 ? new Vector3d() : way.div(length).add(0, grade, 0).mul(Math.min(before, after));
    }

    private static double sideways(Vector3d way, Vector3d chord) {
        return new Vector3d(way).cross(chord).length() / chord.length();
    }

    private static double across(Vector3d from, Vector3d to) {
        return new Vector3d(to.x - from.x, 0, to.z - from.z).length();
    }

    private static Point point(Vector3d at, boolean hasHeight) {
        return new Point(
                within(at.x, Limits.COORDINATE),
                hasHeight ? within(at.y, Stamp.HIGHEST) : null,
                within(at.z, Limits.COORDINATE));
    }

    private static double within(double value, double most) {
        return Math.max(-most, Math.min(value, most));
    }
}
