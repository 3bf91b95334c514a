package dev.vicinity.internal.gltf;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.pose.Morphs;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** A matrix for each vertex of a mesh. */
interface VertexMatrices {
    Matrix4d of(int vertex, Matrix4d out);

    /** Changes a mesh's positions, normals and tangents, and the offsets of its morph targets. */
    default void transform(Mesh mesh) {
        FloatBuffer positions = mesh.getFloatBuffer(VertexBuffer.Type.Position);
        FloatBuffer normals = mesh.getFloatBuffer(VertexBuffer.Type.Normal);
        FloatBuffer tangents = mesh.getFloatBuffer(VertexBuffer.Type.Tangent);
        List<FloatBuffer> targets = Arrays.stream(mesh.getMorphTargets())
                .map(target -> target.getBuffer(VertexBuffer.Type.Position))
                .filter(Objects::nonNull)
                .toList();
        Matrix4d matrix = new Matrix4d();
        Matrix3d forNormals = new Matrix3d();
        Vector3d v = new Vector3d();
        for (int i = 0; i < mesh.getVertexCount(); i++) {
            of(i, matrix);
            Morphs.put(matrix.transformPosition(Morphs.get(positions, 3 * i, v)), positions, 3 * i);
            if (normals != null) {
                putDirection(forNormals.set(matrix).normal().transform(Morphs.get(normals, 3 * i, v)), normals, 3 * i);
            }
            if (tangents != null) {
                putDirection(matrix.transformDirection(Morphs.get(tangents, 4 * i, v)), tangents, 4 * i);
                tangents.put(4 * i + 3, (matrix.determinant3x3() < 0 ? -1 : 1) * tangents.get(4 * i + 3));
            }
            for (FloatBuffer offsets : targets) {
                Morphs.put(matrix.transformDirection(Morphs.get(offsets, 3 * i, v)), offsets, 3 * i);
            }
        }
    }

    /** A copy on the heap. */
    default FloatBuffer transformed(FloatBuffer positions) {
        FloatBuffer moved = AccessorReader.scratch(positions.limit());
        Matrix4d matrix = new Matrix4d();
        Vector3d v = new Vector3d();
        for (int i = 0; i < positions.limit() / 3; i++) {
            Morphs.put(of(i, matrix).transformPosition(Morphs.get(positions, 3 * i, v)), moved, 3 * i);
        }
        return moved;
    }

    /** One that a matrix flattens to nothing stays as it was. */
    private static void putDirection(Vector3d direction, FloatBuffer into, int at) {
        if (direction.normalize().isFinite()) {
            Morphs.put(direction, into, at);
        }
    }
}
