package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.pose.Morphs;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The places, in a node's own space, at which its mesh is repeated. */
record Instances(
        int count,
        @Nullable Accessor translations,
        @Nullable Accessor rotations,
        @Nullable Accessor scales) {
    /** Null if the node has none. */
    static @Nullable Instances read(Json node, List<Accessor> accessors) {
        Json given = node.extension(Extensions.INSTANCING).get("attributes");
        int count = Stream.of("TRANSLATION", "ROTATION", "SCALE")
                .map(given::get)
                .filter(Json::exists)
                .mapToInt(named -> named.of(accessors, "accessor").count())
                .findFirst()
                .orElse(-1);
        if (count < 0) {
            return null;
        }
        Accessor rotations = attribute(given.get("ROTATION"), accessors, "VEC4", count);
        return new Instances(
                count,
                attribute(given.get("TRANSLATION"), accessors, "VEC3", count),
                rotations == null ? null : rotations.asFractions(),
                attribute(given.get("SCALE"), accessors, "VEC3", count));
    }

    private static @Nullable Accessor attribute(Json named, List<Accessor> accessors, String type, int count) {
        return named.exists() ? Accessor.named(named, accessors, type).counted(count, named) : null;
    }

    IntFunction<com.jme3.math.Transform> places(AccessorReader reader) {
        FloatBuffer at = translations == null ? null : reader.scratch(translations);
        FloatBuffer turn = rotations == null ? null : reader.scratch(rotations);
        FloatBuffer size = scales == null ? null : reader.scratch(scales);
        return i -> NodePlace.toJme(NodePlace.transform(
                at == null ? new Vector3d() : Morphs.get(at, 3 * i, new Vector3d()),
                turn == null
                        ? new Quaterniond()
                        : new Quaterniond(
                                turn.get(4 * i), turn.get(4 * i + 1), turn.get(4 * i + 2), turn.get(4 * i + 3)),
                size == null ? new Vector3d(1) : Morphs.get(size, 3 * i, new Vector3d())));
    }
}
