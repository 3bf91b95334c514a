package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Json;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The nodes that are a skin's joints. With no inverse bind matrices, each is the identity. */
record Skin(int index, List<Integer> joints, @Nullable Accessor inverseBinds) {
    private static final int MOST_JOINTS = 1 << 16;

    static Skin read(Json json, List<Accessor> accessors, int nodes) {
        List<Integer> joints = json.get("joints").map(joint -> joint.index(nodes, "node"));
        if (joints.isEmpty() || joints.size() > MOST_JOINTS) {
            throw json.get("joints").expected("1 to " + MOST_JOINTS + " joints");
        }
        Json named = json.get("inverseBindMatrices");
        Accessor matrices = named.exists() ? Accessor.named(named, accessors, "MAT4") : null;
        if (matrices != null && matrices.count() < joints.size()) {
            throw named.damaged(
                    matrices.place() + " has " + matrices.count() + " matrices for " + joints.size() + " joints");
        }
        return new Skin(json.position(), joints, matrices);
    }

    List<Matrix4d> readInverseBinds(AccessorReader reader) {
        FloatBuffer numbers = inverseBinds == null ? null : reader.scratch(inverseBinds);
        return IntStream.range(0, joints.size())
                .mapToObj(i -> numbers == null ? new Matrix4d() : new Matrix4d().set(numbers.array(), 16 * i))
                .toList();
    }
}
