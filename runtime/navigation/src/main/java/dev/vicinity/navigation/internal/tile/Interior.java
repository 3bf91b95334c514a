package dev.vicinity.navigation.internal.tile;

import java.util.function.Predicate;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** The exact inside of a collider on a tile. The polygons are too coarse to tell a thin wall from its side. */
public final class Interior {
    /** About what one takes of the heap. Triangles are shared by all that have one model. */
    public static final int BYTES = 100;

    /** A place within this many metres of the surface is outside, whatever the rounding. */
    private static final double SKIN = 0.001;

    private final Matrix4x3f toUnitCube;
    private final Predicate<Vector3f> isInShape;

    /** {@code place} is that of the 1 m cube, from the tile's least corner. */
    private Interior(Matrix4x3dc place, Predicate<Vector3f> isInShape) {
        this.toUnitCube = new Matrix4x3f().set(place.invert(new Matrix4x3d()).get(new float[12]));
        this.isInShape = isInShape;
    }

    public static Interior ofBox(Matrix4x3dc place) {
        return new Interior(place, at -> Math.max(Math.abs(at.x), Math.max(Math.abs(at.y), Math.abs(at.z))) < 0.5);
    }

    /** Two caps that take a share of the height, with a cylinder between them. */
    public static Interior ofRounded(Matrix4x3dc place, double caps) {
        return new Interior(
                place, at -> Vector3d.length(at.x, Math.max(0, Math.abs(at.y) - (1 - caps) / 2) / caps, at.z) < 0.5);
    }

    public static Interior ofTriangles(Matrix4x3dc place, float[] positions, int[] indices) {
        return new Interior(place, at -> isEnclosed(at, positions, indices));
    }

    /** The place is measured from the tile's least corner. */
    public boolean contains(double x, double y, double z) {
        return has(x + SKIN, y, z + SKIN / 2)
                && has(x - SKIN, y, z - SKIN / 2)
                && has(x - SKIN / 2, y, z + SKIN)
                && has(x + SKIN / 2, y, z - SKIN);
    }

    private boolean has(double x, double y, double z) {
        return isInShape.test(toUnitCube.transformPosition(new Vector3f((float) x, (float) y, (float) z)));
    }

    /** Whether more faces look up than down over a place, and more down than up under it. */
    private static boolean isEnclosed(Vector3f at, float[] positions, int[] indices) {
        int over = 0;
        int under = 0;
        for (int i = 0; i < indices.length; i += 3) {
            int a = 3 * indices[i];
            int b = 3 * indices[i + 1];
            int c = 3 * indices[i + 2];
            double ofA = area(at, positions, b, c);
            double ofB = area(at, positions, c, a);
            double ofC = area(at, positions, a, b);
            int facing = ofA > 0 && ofB > 0 && ofC > 0 ? 1 : ofA < 0 && ofB < 0 && ofC < 0 ? -1 : 0;
            if (facing != 0) {
                double height =
                        (ofA * positions[a + 1] + ofB * positions[b + 1] + ofC * positions[c + 1]) / (ofA + ofB + ofC);
                over += height > at.y ? facing : 0;
                under += height > at.y ? 0 : facing;
            }
        }
        return over > 0 && under < 0;
    }

    /** Twice the area, seen from above, between a place and an edge. It is positive if they go round anticlockwise. */
    private static double area(Vector3f at, float[] positions, int from, int to) {
        return (positions[from + 2] - (double) at.z) * (positions[to] - (double) at.x)
                - (positions[from] - (double) at.x) * (positions[to + 2] - (double) at.z);
    }
}
