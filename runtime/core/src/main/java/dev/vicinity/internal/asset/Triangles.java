package dev.vicinity.internal.asset;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.asset.geometry.NodePlace;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** A model's triangles in its rest pose, each anticlockwise from outside. The arrays are the caller's. */
public final class Triangles {
    private static final Set<Mesh.Mode> MODES =
            EnumSet.of(Mesh.Mode.Triangles, Mesh.Mode.TriangleStrip, Mesh.Mode.TriangleFan);

    /** Three numbers for each vertex that a triangle uses. */
    public final float[] positions;

    /** Three for each triangle. */
    public final int[] indices;

    /** {@code outer} places the whole model. */
    Triangles(List<PlacedGeometry> geometries, Matrix4x3dc outer) {
        FloatArrayList allPositions = new FloatArrayList();
        IntArrayList allIndices = new IntArrayList();
        for (PlacedGeometry each : geometries) {
            if (MODES.contains(each.geometry().getMesh().getMode())) {
                add(each, outer.mul(each.matrix(), new Matrix4x3d()), allPositions, allIndices);
            }
        }
        positions = allPositions.toFloatArray();
        indices = allIndices.toIntArray();
    }

    /** Those of one geometry, in its own space. */
    public static Triangles of(Geometry geometry) {
        return new Triangles(
                List.of(new PlacedGeometry(geometry, NodePlace.ROOT.placement(), false)), new Matrix4x3d());
    }

    public boolean isEmpty() {
        return indices.length == 0;
    }

    private static void add(PlacedGeometry placed, Matrix4x3dc matrix, FloatArrayList positions, IntArrayList indices) {
        Mesh mesh = placed.geometry().getMesh();
        FloatBuffer own = RestPose.positions(placed.geometry());
        IndexBuffer listed = mesh.getIndexBuffer();
        int[] numbers = new int[own.limit() / 3];
        Arrays.fill(numbers, -1);
        int length = listed == null ? numbers.length : listed.size();
        boolean mirrored = matrix.determinant() < 0;
        int[] corners = new int[3];
        Vector3d point = new Vector3d();
        for (int at = 0; at + 2 < length; at += mesh.getMode() == Mesh.Mode.Triangles ? 3 : 1) {
            boolean reversed = mirrored != (mesh.getMode() == Mesh.Mode.TriangleStrip && at % 2 == 1);
            corners[0] = mesh.getMode() == Mesh.Mode.TriangleFan ? 0 : at;
            corners[1] = reversed ? at + 2 : at + 1;
            corners[2] = reversed ? at + 1 : at + 2;
            boolean whole = true;
            for (int i = 0; i < 3 && listed != null; i++) {
                corners[i] = listed.get(corners[i]);
                whole &= corners[i] >= 0 && corners[i] < numbers.length;
            }
            for (int i = 0; i < 3 && whole; i++) {
                int vertex = corners[i];
                if (numbers[vertex] < 0) {
                    numbers[vertex] = positions.size() / 3;
                    point.set(own.get(3 * vertex), own.get(3 * vertex + 1), own.get(3 * vertex + 2));
                    matrix.transformPosition(point);
                    positions.add((float) point.x);
                    positions.add((float) point.y);
                    positions.add((float) point.z);
                }
                indices.add(numbers[vertex]);
            }
        }
    }
}
