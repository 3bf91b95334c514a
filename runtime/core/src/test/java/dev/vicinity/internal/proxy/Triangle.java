package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A triangle in metres, counter-clockwise as seen from outside, its colour as 0xRRGGBB in sRGB, and how much it hides. */
record Triangle(Vector3dc a, Vector3dc b, Vector3dc c, int colour, double opacity) {
    /** Measured from the record's own position. */
    static List<Triangle> allOf(FarGeometry geometry) {
        List<Triangle> all = new ArrayList<>();
        for (Piece piece : geometry.pieces) {
            boolean mirrored = piece.place().determinant() < 0;
            for (int facet = 0; facet < piece.shape().facets(); facet++) {
                all.add(new Triangle(
                        corner(piece, facet, 0),
                        corner(piece, facet, mirrored ? 2 : 1),
                        corner(piece, facet, mirrored ? 1 : 2),
                        Blend.product(piece.shape().colour(facet), piece.tint()),
                        piece.shape().opacity()));
            }
        }
        return all;
    }

    private static Vector3d corner(Piece piece, int facet, int which) {
        Shape shape = piece.shape();
        return piece.place().transformPosition(shape.position(shape.corner(facet, which), new Vector3d()));
    }
}
