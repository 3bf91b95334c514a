package dev.vicinity.ground.internal.stamp;

import dev.vicinity.record.Stamp;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The outline of a hole: a convex polygon, which drawing, collision and navigation all cut out of the ground. */
final class Opening {
    /** How far a disc's sides may be inside its circle, in metres, unless that would take more than the most sides. */
    private static final double TOLERANCE = 0.02;

    private static final int FEWEST_SIDES = 16;
    private static final int MOST_SIDES = 256;

    /** The outward normal of each side of a disc, x and then z, by the number of sides. They are shared by all holes. */
    private static final Map<Integer, double[]> NORMALS = new ConcurrentHashMap<>();

    private final Stamp.Outline outline;
    private final double[] normals;

    /** From the middle to the even sides, and to the odd ones. */
    private final double even;

    private final double odd;

    Opening(Stamp.Outline outline) {
        this.outline = outline;
        if (outline.isDisc()) {
            double wanted = Math.PI * Math.sqrt(outline.radius() / (2 * TOLERANCE));
            int sides = 4 * (int) Math.ceil(Math.max(FEWEST_SIDES, Math.min(wanted, MOST_SIDES)) / 4);
            normals = NORMALS.computeIfAbsent(sides, count -> normals(count, Math.PI / count));
            even = outline.radius() * StrictMath.cos(Math.PI / sides);
            odd = even;
        } else {
            normals = normals(4, -Math.toRadians(outline.rotation()));
            even = outline.sizeX() / 2;
            odd = outline.sizeZ() / 2;
        }
    }

    int sides() {
        return normals.length / 2;
    }

    /** How far a place is outside one side's line; negative inside. */
    double outside(int side, double x, double z) {
        return normals[2 * side] * (x - outline.x())
                + normals[2 * side + 1] * (z - outline.z())
                - (side % 2 == 0 ? even : odd);
    }

    boolean contains(double x, double z) {
        double out = Imprint.length(x - outline.x(), z - outline.z());
        if (out < Math.min(even, odd) || (outline.isDisc() && out >= outline.radius())) {
            return out < Math.min(even, odd);
        }
        for (int side = 0; side < sides(); side++) {
            if (outside(side, x, z) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static double[] normals(int sides, double firstAngle) {
        double[] normals = new double[2 * sides];
        for (int side = 0; side < sides; side++) {
            normals[2 * side] = StrictMath.cos(firstAngle + 2 * Math.PI * side / sides);
            normals[2 * side + 1] = StrictMath.sin(firstAngle + 2 * Math.PI * side / sides);
        }
        return normals;
    }
}
