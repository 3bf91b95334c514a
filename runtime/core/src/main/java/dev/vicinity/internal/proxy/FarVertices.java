package dev.vicinity.internal.proxy;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The triangles of some pieces as a mesh wants them: three numbers of a position, and four bytes of a normal and of a colour. */
public final class FarVertices {
    private static final int PACKED = 4;

    public final float[] positions;
    public final byte[] normals;

    /** Linear, with the opacity. */
    public final byte[] colours;

    private final Vector3d least = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d most = new Vector3d(Double.NEGATIVE_INFINITY);
    private int count;

    FarVertices(List<Piece> pieces) {
        int vertices = 0;
        for (Piece piece : pieces) {
            vertices += 3 * piece.shape().facets();
        }
        positions = new float[3 * vertices];
        normals = new byte[PACKED * vertices];
        colours = new byte[PACKED * vertices];
        pieces.forEach(this::add);
    }

    public int count() {
        return count;
    }

    /** A corner of the box around them. */
    public Vector3dc least() {
        return least;
    }

    public Vector3dc most() {
        return most;
    }

    private void add(Piece piece) {
        Shape shape = piece.shape();
        double[] corners = new double[3 * shape.corners()];
        Vector3d at = new Vector3d();
        for (int corner = 0; corner < shape.corners(); corner++) {
            piece.place().transformPosition(shape.position(corner, at));
            least.min(at);
            most.max(at);
            corners[3 * corner] = at.x;
            corners[3 * corner + 1] = at.y;
            corners[3 * corner + 2] = at.z;
        }
        boolean mirrored = piece.place().determinant() < 0;
        int colour = 0;
        for (int facet = 0; facet < shape.facets(); facet++) {
            if (facet == 0 || shape.colour(facet) != shape.colour(facet - 1)) {
                colour = linear(Blend.product(shape.colour(facet), piece.tint()), shape.opacity());
            }
            int a = 3 * shape.corner(facet, 0);
            int b = 3 * shape.corner(facet, mirrored ? 2 : 1);
            int c = 3 * shape.corner(facet, mirrored ? 1 : 2);
            int normal = normal(corners, a, b, c);
            add(corners, a, normal, colour);
            add(corners, b, normal, colour);
            add(corners, c, normal, colour);
        }
    }

    private void add(double[] corners, int corner, int normal, int colour) {
        positions[3 * count] = (float) corners[corner];
        positions[3 * count + 1] = (float) corners[corner + 1];
        positions[3 * count + 2] = (float) corners[corner + 2];
        put(normals, PACKED * count, normal);
        put(colours, PACKED * count, colour);
        count++;
    }

    private static void put(byte[] into, int at, int packed) {
        into[at] = (byte) packed;
        into[at + 1] = (byte) (packed >> 8);
        into[at + 2] = (byte) (packed >> 16);
        into[at + 3] = (byte) (packed >> 24);
    }

    private static int normal(double[] corners, int a, int b, int c) {
        double ux = corners[b] - corners[a];
        double uy = corners[b + 1] - corners[a + 1];
        double uz = corners[b + 2] - corners[a + 2];
        double vx = corners[c] - corners[a];
        double vy = corners[c + 1] - corners[a + 1];
        double vz = corners[c + 2] - corners[a + 2];
        double x = uy * vz - uz * vy;
        double y = uz * vx - ux * vz;
        double z = ux * vy - uy * vx;
        double scale = Byte.MAX_VALUE / Math.sqrt(x * x + y * y + z * z);
        return pack(x * scale, y * scale, z * scale, 0);
    }

    private static int linear(int colour, double opacity) {
        return pack(
                255 * Blend.linearLevel(colour >> 16),
                255 * Blend.linearLevel(colour >> 8),
                255 * Blend.linearLevel(colour),
                255 * opacity);
    }

    private static int pack(double first, double second, double third, double fourth) {
        return rounded(first) | rounded(second) << 8 | rounded(third) << 16 | rounded(fourth) << 24;
    }

    /** The lowest byte of the nearest whole number, which is over -256. It is 0 for a facet with no normal. */
    private static int rounded(double number) {
        return (int) (number + 256.5) & 0xff;
    }
}
