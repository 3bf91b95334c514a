package dev.vicinity.navigation.internal.tile;

/**
 * One convex polygon of a tile. Edge i runs from corner i to the next, with the polygon on its {@linkplain #leftOf left}.
 *
 * @param corners the x and z of each, in cells
 * @param across for each edge: the number of the polygon beyond it, {@link #WALL}, or a {@linkplain #border border}
 */
@SuppressWarnings("ArrayRecordComponent") // Outlines are never compared.
public record Outline(int[] corners, int[] across, HeightGrid floor) {
    public static final int WALL = -1;

    /** The sides of a tile are numbered as Recast does: toward -x, +z, +x and -z. */
    public static final int SIDES = 4;

    /** What lies across an edge that is on a side of the tile. The same sum gives the side back. */
    public static int border(int side) {
        return WALL - 1 - side;
    }

    public static int stepX(int side) {
        return side == 0 ? -1 : side == 2 ? 1 : 0;
    }

    public static int stepZ(int side) {
        return side == 1 ? 1 : side == 3 ? -1 : 0;
    }

    /** Above 0 if a point is to the left of the line from a to b, seen from above. */
    public static double leftOf(double ax, double az, double bx, double bz, double x, double z) {
        return (bz - az) * (x - ax) - (bx - ax) * (z - az);
    }

    public int edges() {
        return across.length;
    }

    /** The corner after the last is the first. */
    public int x(int corner) {
        return corners[corner == across.length ? 0 : 2 * corner];
    }

    public int z(int corner) {
        return corners[corner == across.length ? 1 : 2 * corner + 1];
    }

    /** Above 0 on the polygon's side of an edge. */
    public double inside(int edge, double x, double z) {
        return leftOf(x(edge), z(edge), x(edge + 1), z(edge + 1), x, z);
    }

    public boolean isConvex() {
        for (int edge = 0; edge < edges(); edge++) {
            for (int corner = 0; corner < edges(); corner++) {
                if (inside(edge, x(corner), z(corner)) < 0) {
                    return false;
                }
            }
        }
        return true;
    }
}
