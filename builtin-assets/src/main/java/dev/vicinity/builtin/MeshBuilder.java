package dev.vicinity.builtin;

import com.jme3.math.FastMath;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Collects faces into an indexed mesh. Corners run counter-clockwise as seen from outside. */
final class MeshBuilder {
    private final List<Vector3f> positions = new ArrayList<>();
    private final List<Vector3f> normals = new ArrayList<>();
    private final List<Vector2f> uvs = new ArrayList<>();
    private final List<Integer> indices = new ArrayList<>();

    void vertex(Vector3f position, Vector3f normal, Vector2f uv) {
        positions.add(position);
        normals.add(normal);
        uvs.add(uv);
    }

    int vertices() {
        return positions.size();
    }

    void triangle(int a, int b, int c) {
        indices.addAll(List.of(a, b, c));
    }

    /** Adds a flat, convex face of one colour. */
    void face(Swatch swatch, Vector3f... corners) {
        face(corner -> swatch.uv(), corners);
    }

    /** Adds a flat, convex face, with a UV for the index of each corner. */
    void face(IntFunction<Vector2f> uv, Vector3f... corners) {
        int first = positions.size();
        Vector3f normal = FastMath.computeNormal(corners[0], corners[1], corners[2]);
        for (int i = 0; i < corners.length; i++) {
            vertex(corners[i], normal, uv.apply(i));
        }
        for (int i = 2; i < corners.length; i++) {
            triangle(first, first + i - 1, first + i);
        }
    }

    Mesh build() {
        ShortBuffer indexBuffer = BufferUtils.createShortBuffer(indices.size());
        indices.forEach(index -> indexBuffer.put(index.shortValue()));
        Mesh mesh = new Mesh();
        mesh.setBuffer(
                VertexBuffer.Type.Position, 3, BufferUtils.createFloatBuffer(positions.toArray(Vector3f[]::new)));
        mesh.setBuffer(VertexBuffer.Type.Normal, 3, BufferUtils.createFloatBuffer(normals.toArray(Vector3f[]::new)));
        mesh.setBuffer(VertexBuffer.Type.TexCoord, 2, BufferUtils.createFloatBuffer(uvs.toArray(Vector2f[]::new)));
        mesh.setBuffer(VertexBuffer.Type.Index, 3, indexBuffer.flip());
        mesh.setStatic();
        mesh.updateBound();
        return mesh;
    }
}
