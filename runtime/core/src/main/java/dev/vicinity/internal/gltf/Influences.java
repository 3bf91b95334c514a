package dev.vicinity.internal.gltf;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Usage;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.gltf.data.Sizes;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4d;

/** The joints that move each vertex of a primitive, with weights that add up to 1. */
final class Influences {
    /** How many joints jME lets move one vertex. */
    static final int KEPT = 4;

    /** A blend of matrices that is flatter than this share of the true one is not undone. */
    private static final double FLATTEST = 1e-3;

    private final int vertices;
    private final int each;
    private final float[] joints;
    private final float[] weights;
    private final List<Matrix4d> matrices;

    /** @param matrices what each of the skin's joints does to a vertex, in the file's pose */
    Influences(Primitive primitive, Vertices data, List<Matrix4d> matrices) {
        this.matrices = matrices;
        this.vertices = data.count();
        this.each = KEPT * primitive.joints().size();
        Sizes.checkHeap("the joints and weights of a mesh", 2L * Float.BYTES * vertices * (each + KEPT));
        this.joints = sets(primitive.joints(), data);
        this.weights = sets(primitive.weights(), data);
        for (int vertex = 0; vertex < vertices; vertex++) {
            float sum = 0;
            for (int i = vertex * each; i < (vertex + 1) * each; i++) {
                if (weights[i] <= 0) {
                    weights[i] = 0;
                    joints[i] = 0;
                } else if (joints[i] < 0 || joints[i] >= matrices.size()) {
                    throw Json.damaged(
                            primitive.joints().get(i % each / KEPT).place(),
                            "it names joint " + (long) joints[i] + " of a skin that has " + matrices.size());
                }
                sum += weights[i];
            }
            normalise(vertex * each, sum);
        }
    }

    private float[] sets(List<Accessor> sets, Vertices data) {
        float[] all = new float[Math.multiplyExact(vertices, each)];
        for (int set = 0; set < sets.size(); set++) {
            float[] one = data.scratch(sets.get(set), KEPT, false).array();
            for (int vertex = 0; vertex < vertices; vertex++) {
                System.arraycopy(one, vertex * KEPT, all, vertex * each + set * KEPT, KEPT);
            }
        }
        return all;
    }

    /** Also brings the heaviest to the front, in order. A vertex with no weight follows the first joint. */
    private void normalise(int first, float sum) {
        for (int i = first; i < first + each; i++) {
            weights[i] = sum > 0 && Float.isFinite(sum) ? weights[i] / sum : i == first ? 1 : 0;
        }
        for (int i = first; i < first + KEPT; i++) {
            for (int j = i + 1; j < first + each; j++) {
                if (weights[j] > weights[i]) {
                    swap(weights, i, j);
                    swap(joints, i, j);
                }
            }
        }
    }

    private static void swap(float[] values, int i, int j) {
        float first = values[i];
        values[i] = values[j];
        values[j] = first;
    }

    /** What all of a vertex's joints do to it. */
    VertexMatrices pose() {
        return (vertex, out) -> blend(vertex, each, out);
    }

    /** What the joints that jME keeps do to it. */
    VertexMatrices keptPose() {
        return (vertex, out) -> blend(vertex, KEPT, out);
    }

    boolean dropsAny() {
        return each > KEPT;
    }

    /** What to do to a vertex first, so that the joints that jME keeps take it where all of its joints would. */
    VertexMatrices correction() {
        Matrix4d kept = new Matrix4d();
        return (vertex, out) -> {
            blend(vertex, KEPT, kept);
            blend(vertex, each, out);
            boolean needed = weights[vertex * each + KEPT] > 0
                    && Math.abs(kept.determinant3x3()) > FLATTEST * Math.abs(out.determinant3x3());
            return needed ? kept.invertAffine().mul(out, out) : out.identity();
        };
    }

    private Matrix4d blend(int vertex, int count, Matrix4d out) {
        out.zero().m33(1);
        float sum = sum(vertex, count);
        for (int i = vertex * each; i < vertex * each + count; i++) {
            if (weights[i] > 0) {
                out.fma4x3(matrices.get((int) joints[i]), weights[i] / sum);
            }
        }
        return out;
    }

    private float sum(int vertex, int count) {
        float sum = 0;
        for (int i = 0; i < count; i++) {
            sum += weights[vertex * each + i];
        }
        return sum;
    }

    /** Gives a mesh the buffers that jME skins by, in a shader or not. */
    void addTo(Mesh mesh, AccessorReader reader) {
        boolean few = matrices.size() <= 256;
        ByteBuffer memory = reader.allocate((long) vertices * KEPT * (few ? 1 : Short.BYTES));
        IndexBuffer indices = IndexBuffer.wrapIndexBuffer(few ? memory : memory.asShortBuffer());
        FloatBuffer shares = reader.allocateFloats((long) vertices * KEPT);
        for (int vertex = 0; vertex < vertices; vertex++) {
            float sum = sum(vertex, KEPT);
            for (int i = 0; i < KEPT; i++) {
                indices.put(vertex * KEPT + i, (int) joints[vertex * each + i]);
                shares.put(vertex * KEPT + i, weights[vertex * each + i] / sum);
            }
        }
        for (VertexBuffer.Type type : List.of(VertexBuffer.Type.BoneIndex, VertexBuffer.Type.HWBoneIndex)) {
            mesh.setBuffer(Vertices.buffer(type, KEPT, indices.getFormat(), indices.getBuffer()));
        }
        for (VertexBuffer.Type type : List.of(VertexBuffer.Type.BoneWeight, VertexBuffer.Type.HWBoneWeight)) {
            mesh.setBuffer(Vertices.buffer(type, KEPT, Format.Float, shares));
        }
        mesh.getBuffer(VertexBuffer.Type.BoneIndex).setUsage(Usage.CpuOnly);
        mesh.getBuffer(VertexBuffer.Type.BoneWeight).setUsage(Usage.CpuOnly);
        mesh.setMaxNumWeights(KEPT);
    }
}
