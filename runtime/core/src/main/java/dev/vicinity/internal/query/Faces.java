package dev.vicinity.internal.query;

import com.jme3.material.RenderState.FaceCullMode;
import com.jme3.scene.Geometry;
import dev.vicinity.internal.asset.Triangles;
import dev.vicinity.internal.space.Box;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The triangles of one geometry in its own space, as it is posed now, for rays to meet from the sides that are drawn. */
final class Faces {
    /** A ray along an edge between two triangles must not slip through by rounding. As a share of a triangle. */
    private static final double OVERLAP = 1e-9;

    private final Triangles triangles;
    private final @Nullable PackedBoxes tree;

    /** A tree pays only if they are kept for further rays. */
    Faces(Geometry geometry, boolean isKept) {
        triangles = Triangles.of(geometry);
        tree = isKept ? new PackedBoxes(triangles.indices.length / 3, this::enclose) : null;
    }

    /** {@code toOwn} takes places that are measured from the cast's start into the geometry's space. */
    void meet(Cast cast, Matrix4x3dc toOwn, FaceCullMode culled, long entity) {
        Vector3d from = toOwn.getTranslation(new Vector3d());
        Vector3d way = toOwn.transformDirection(cast.way, new Vector3d());
        Vector3d corner = new Vector3d();
        Vector3d first = new Vector3d();
        Vector3d second = new Vector3d();
        Vector3d normal = new Vector3d();
        Vector3d across = new Vector3d();
        IntConsumer test = triangle -> {
            corner(triangle, 0, corner);
            corner(triangle, 1, first)
                    .sub(corner)
                    .cross(corner(triangle, 2, second).sub(corner), normal);
            double facing = -normal.dot(way);
            if (facing == 0
                    || culled == FaceCullMode.FrontAndBack
                    || culled == (facing > 0 ? FaceCullMode.Front : FaceCullMode.Back)) {
                return;
            }
            from.sub(corner, corner).cross(way, across);
            double u = second.dot(across) / facing;
            double v = -first.dot(across) / facing;
            if (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP) {
                double share = corner.dot(normal) / facing;
                cast.offer(
                        share, entity, new Matrix3d().set(toOwn).transformTranspose(normal.mul(Math.signum(facing))));
            }
        };
        if (tree == null) {
            IntStream.range(0, triangles.indices.length / 3).forEach(test);
        } else {
            tree.visit(box -> cast.meets(box, from, way), test);
        }
    }

    private void enclose(int triangle, Box box) {
        for (int i = 0; i < 3; i++) {
            int at = 3 * triangles.indices[3 * triangle + i];
            float[] all = triangles.positions;
            if (Float.isFinite(all[at] + all[at + 1] + all[at + 2])) {
                box.enclose(all[at], all[at + 1], all[at + 2], 0, 0, 0);
            }
        }
    }

    private Vector3d corner(int triangle, int which, Vector3d into) {
        int at = 3 * triangles.indices[3 * triangle + which];
        return into.set(triangles.positions[at], triangles.positions[at + 1], triangles.positions[at + 2]);
    }
}
