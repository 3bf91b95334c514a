package dev.vicinity.builtin;

import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A boulder: the convex hull of points scattered about a sphere, broader toward its base. */
final class Rock {
    private static final int POINTS = 24;
    private static final long SEED = 7;
    private static final float GOLDEN_ANGLE_IN_TURNS = 0.381966f;
    private static final List<Swatch> DARK_TO_LIGHT =
            List.of(Swatch.STONE_DARK, Swatch.STONE_WARM, Swatch.STONE, Swatch.STONE_LIGHT);

    private Rock() {}

    static Mesh mesh() {
        Random random = new Random(SEED);
        List<Vector3f> points = scatter(random);
        stretchToUnitBox(points);
        MeshBuilder mesh = new MeshBuilder();
        // Each triple comes up once in each winding; a winding with nothing in front of it is on the hull.
        for (int a = 0; a < POINTS; a++) {
            for (int b = a + 1; b < POINTS; b++) {
                for (int c = a + 1; c < POINTS; c++) {
                    if (b != c) {
                        addIfOutermost(mesh, points, random, points.get(a), points.get(b), points.get(c));
                    }
                }
            }
        }
        return mesh.build();
    }

    private static List<Vector3f> scatter(Random random) {
        List<Vector3f> points = new ArrayList<>();
        for (int i = 0; i < POINTS; i++) {
            float y = 1 - (2 * i + 1f) / POINTS;
            float turns = i * GOLDEN_ANGLE_IN_TURNS + 0.08f * random.nextFloat();
            float radius = (float) StrictMath.sqrt(1 - y * y) * (1 - 0.25f * y) * (0.75f + 0.25f * random.nextFloat());
            float flattenedY = y < -0.5f ? -0.5f + 0.1f * (y + 0.5f) : y;
            float lean = 0.2f * y;
            points.add(Turns.around(turns, radius, flattenedY).addLocal(lean, 0, 0));
        }
        return points;
    }

    private static void stretchToUnitBox(List<Vector3f> points) {
        Vector3f min = Vector3f.POSITIVE_INFINITY.clone();
        Vector3f max = Vector3f.NEGATIVE_INFINITY.clone();
        for (Vector3f point : points) {
            min.minLocal(point);
            max.maxLocal(point);
        }
        Vector3f size = max.subtract(min);
        points.forEach(point -> point.subtractLocal(min).divideLocal(size).subtractLocal(0.5f, 0.5f, 0.5f));
    }

    private static void addIfOutermost(
            MeshBuilder mesh, List<Vector3f> points, Random random, Vector3f a, Vector3f b, Vector3f c) {
        Vector3f normal = FastMath.computeNormal(a, b, c);
        if (points.stream().allMatch(point -> point.subtract(a).dot(normal) < 1e-6f)) {
            // Faces that see the sky are weathered paler.
            int shade = (int) (1.2f + 1.3f * normal.y + 1.4f * random.nextFloat());
            mesh.face(DARK_TO_LIGHT.get(Math.max(0, shade)), a, b, c);
        }
    }
}
