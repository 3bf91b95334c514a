package dev.vicinity.rows;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.Vicinity;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** All that a scene would draw: for each mesh and material, the numbers of each copy, whichever way that is drawn. */
record Drawing(Map<String, List<float[]>> copies) {
    private static final float TOLERANCE = 0.01f;
    private static final int FLOATS = 16;

    static Drawing of(Vicinity world) {
        Map<String, List<float[]>> copies = new TreeMap<>();
        world.sceneRoot().updateGeometricState();
        world.sceneRoot().depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                String kind = geometry.getClass().getSimpleName() + " of " + geometry.getTriangleCount()
                        + " triangles, " + (geometry.getWorldScale().x < 0 ? "mirrored, " : "")
                        + geometry.getShadowMode() + ", " + geometry.getQueueBucket();
                copies.computeIfAbsent(kind, unused -> new ArrayList<>()).addAll(numbers(geometry));
            }
        });
        copies.values().removeIf(List::isEmpty);
        return new Drawing(copies);
    }

    /** Null if the two draw the same. */
    String differenceFrom(Drawing other) {
        if (!copies.keySet().equals(other.copies.keySet())) {
            return copies.keySet() + " against " + other.copies.keySet();
        }
        for (String kind : copies.keySet()) {
            List<float[]> unmatched = new ArrayList<>(other.copies.get(kind));
            for (float[] copy : copies.get(kind)) {
                if (!unmatched.stream()
                        .filter(each -> isNear(each, copy))
                        .findFirst()
                        .map(unmatched::remove)
                        .orElse(false)) {
                    return "only the first draws " + kind + " as " + Arrays.toString(copy);
                }
            }
            if (!unmatched.isEmpty()) {
                return "only the second draws " + kind + " as " + Arrays.toString(unmatched.get(0));
            }
        }
        return null;
    }

    private static List<float[]> numbers(Geometry geometry) {
        if (!(geometry instanceof InstancedGeometry batch)) {
            float[] matrix = new float[FLOATS];
            geometry.getWorldMatrix().get(matrix, false);
            return List.of(matrix);
        }
        VertexBuffer[] buffers = batch.getAllInstanceData();
        List<float[]> all = new ArrayList<>();
        for (int i = 0; i < batch.getNumVisibleInstances(); i++) {
            float[] numbers = new float[FLOATS + 4];
            ((FloatBuffer) buffers[0].getData()).get(FLOATS * i, numbers, 0, FLOATS);
            if (buffers.length > 1) {
                ((FloatBuffer) buffers[1].getData()).get(4 * i, numbers, FLOATS, 4);
            }
            assertThat(batch.getWorldBound().distanceToEdge(new Vector3f(numbers[12], numbers[13], numbers[14])))
                    .as("how far an instance lies outside its batch's bounds")
                    .isLessThan(TOLERANCE);
            all.add(numbers);
        }
        return all;
    }

    private static boolean isNear(float[] one, float[] other) {
        return IntStream.range(0, one.length).allMatch(i -> Math.abs(one[i] - other[i]) <= TOLERANCE);
    }
}
