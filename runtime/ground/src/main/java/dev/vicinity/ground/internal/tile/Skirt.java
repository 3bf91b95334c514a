package dev.vicinity.ground.internal.tile;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import java.nio.FloatBuffer;
import java.util.stream.IntStream;

/** The hem of a drawn piece's skirt, which can be taken up to just under the rim. */
final class Skirt {
    private final Mesh mesh;
    private final int[] vertices;

    /** The heights of those vertices, let down and taken up. */
    private final float[] full;

    private final float[] shortened;
    private boolean isShort;

    /** It takes the positions of all the mesh's vertices, and their heights with the hem taken up. */
    Skirt(Mesh mesh, float[] positions, float[] takenUp) {
        this.mesh = mesh;
        vertices = IntStream.range(0, takenUp.length)
                .filter(vertex -> positions[3 * vertex + 1] < takenUp[vertex])
                .toArray();
        full = new float[vertices.length];
        shortened = new float[vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            full[i] = positions[3 * vertices[i] + 1];
            shortened[i] = takenUp[vertices[i]];
        }
    }

    void setShort(boolean wanted) {
        if (wanted != isShort) {
            isShort = wanted;
            FloatBuffer positions = mesh.getFloatBuffer(VertexBuffer.Type.Position);
            for (int i = 0; i < vertices.length; i++) {
                positions.put(3 * vertices[i] + 1, wanted ? shortened[i] : full[i]);
            }
            mesh.getBuffer(VertexBuffer.Type.Position).setUpdateNeeded();
            mesh.clearCollisionData();
        }
    }
}
