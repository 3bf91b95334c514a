package dev.vicinity.builtin;

import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;

/** The plain shapes, with UVs that span a whole texture. */
final class Primitives {
    private static final int MERIDIANS = 20;
    private static final int BANDS = 10;

    private Primitives() {}

    static Mesh plane() {
        MeshBuilder mesh = new MeshBuilder();
        square(mesh, Vector3f.ZERO, Vector3f.UNIT_X, Vector3f.UNIT_Z.negate());
        return mesh.build();
    }

    static Mesh cube() {
        MeshBuilder mesh = new MeshBuilder();
        for (int sign : new int[] {1, -1}) {
            Vector3f x = Vector3f.UNIT_X.mult(sign);
            Vector3f y = Vector3f.UNIT_Y.mult(sign);
            Vector3f z = Vector3f.UNIT_Z.mult(sign);
            square(mesh, x.mult(0.5f), z.negate(), Vector3f.UNIT_Y);
            square(mesh, y.mult(0.5f), Vector3f.UNIT_X, z.negate());
            square(mesh, z.mult(0.5f), x, Vector3f.UNIT_Y);
        }
        return mesh.build();
    }

    static Mesh sphere() {
        MeshBuilder mesh = new MeshBuilder();
        for (int row = 0; row <= BANDS; row++) {
            for (int column = 0; column <= MERIDIANS; column++) {
                Vector2f uv = new Vector2f((float) column / MERIDIANS, (float) row / BANDS);
                Vector3f normal = Turns.around(uv.x, Turns.sin(uv.y / 2), -Turns.cos(uv.y / 2));
                mesh.vertex(normal.mult(0.5f), normal, uv);
            }
        }
        for (int row = 0; row < BANDS; row++) {
            for (int column = 0; column < MERIDIANS; column++) {
                int below = row * (MERIDIANS + 1) + column;
                int above = below + MERIDIANS + 1;
                // At a pole, one triangle of the two has no area.
                if (row > 0) {
                    mesh.triangle(below, below + 1, above + 1);
                }
                if (row < BANDS - 1) {
                    mesh.triangle(below, above + 1, above);
                }
            }
        }
        return mesh.build();
    }

    private static void square(MeshBuilder mesh, Vector3f centre, Vector3f right, Vector3f up) {
        Vector2f[] uvs = {new Vector2f(0, 0), new Vector2f(1, 0), new Vector2f(1, 1), new Vector2f(0, 1)};
        Vector3f[] corners = new Vector3f[uvs.length];
        for (int i = 0; i < uvs.length; i++) {
            corners[i] = centre.add(right.mult(uvs[i].x - 0.5f)).add(up.mult(uvs[i].y - 0.5f));
        }
        mesh.face(corner -> uvs[corner], corners);
    }
}
