package dev.vicinity.internal.gltf;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Json;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The accessors of one geometry.
 *
 * @param joints and {@code weights} have an accessor for each four joints that may move a vertex
 * @param material -1 for the default
 */
record Primitive(
        Mesh.Mode mode,
        int vertices,
        Map<VertexBuffer.Type, Accessor> attributes,
        @Nullable Accessor indices,
        List<Accessor> joints,
        List<Accessor> weights,
        List<Map<VertexBuffer.Type, Accessor>> targets,
        int material) {
    /** Beyond this, normals of its own would make a mesh six times its size, and flat shading is left to the shader. */
    private static final int MOST_CORNERS_GIVEN_NORMALS = 1_500_000;

    private static final List<Mesh.Mode> MODES = List.of(
            Mesh.Mode.Points,
            Mesh.Mode.Lines,
            Mesh.Mode.LineLoop,
            Mesh.Mode.LineStrip,
            Mesh.Mode.Triangles,
            Mesh.Mode.TriangleStrip,
            Mesh.Mode.TriangleFan);

    private static final List<VertexBuffer.Type> TEXTURE_COORDINATES = List.of(
            VertexBuffer.Type.TexCoord,
            VertexBuffer.Type.TexCoord2,
            VertexBuffer.Type.TexCoord3,
            VertexBuffer.Type.TexCoord4,
            VertexBuffer.Type.TexCoord5,
            VertexBuffer.Type.TexCoord6,
            VertexBuffer.Type.TexCoord7,
            VertexBuffer.Type.TexCoord8);

    static Primitive read(Json json, List<Accessor> accessors, int materials) {
        Json given = json.get("attributes");
        Accessor position = given.get("POSITION").ofOrNull(accessors, "accessor");
        if (json.extension(Extensions.DRACO).exists() && position != null && position.dense() == null) {
            throw Extensions.refusal(List.of(Extensions.DRACO));
        }
        int vertices = position == null ? 0 : position.count();
        Map<VertexBuffer.Type, Accessor> attributes =
                vertices == 0 ? Map.of() : attributes(given, accessors, vertices, "VEC4");
        List<Accessor> joints = new ArrayList<>();
        List<Accessor> weights = new ArrayList<>();
        for (int set = 0; vertices > 0 && given.get("JOINTS_" + set).exists(); set++) {
            Json named = given.get("JOINTS_" + set);
            joints.add(Accessor.named(named, accessors, "VEC4").counted(vertices, named));
            named = given.get("WEIGHTS_" + set);
            weights.add(Accessor.named(named, accessors, "VEC4")
                    .counted(vertices, named)
                    .asFractions());
        }
        Json indices = json.get("indices");
        return new Primitive(
                MODES.get((int) json.get("mode").whole(MODES.size() - 1, 4)),
                vertices,
                attributes,
                indices.exists() ? Accessor.named(indices, accessors, "SCALAR").unsigned(indices) : null,
                List.copyOf(joints),
                List.copyOf(weights),
                json.get("targets").map(target -> {
                    Map<VertexBuffer.Type, Accessor> offsets =
                            vertices == 0 ? Map.of() : attributes(target, accessors, vertices, "VEC3");
                    return offsets.entrySet().stream()
                            .filter(each -> attributes.containsKey(each.getKey()))
                            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
                }),
                json.get("material").exists() ? json.get("material").index(materials, "material") : -1);
    }

    private static Map<VertexBuffer.Type, Accessor> attributes(
            Json json, List<Accessor> accessors, int vertices, String tangent) {
        Map<VertexBuffer.Type, Accessor> found = new EnumMap<>(VertexBuffer.Type.class);
        BiConsumer<VertexBuffer.Type, Json> take = (type, named) -> {
            if (named.exists()) {
                Accessor accessor = switch (type) {
                    case Position, Normal -> Accessor.named(named, accessors, "VEC3");
                    case Tangent -> Accessor.named(named, accessors, tangent, "VEC4");
                    case Color ->
                        Accessor.named(named, accessors, "VEC3", "VEC4").asFractions();
                    default -> Accessor.named(named, accessors, "VEC2");
                };
                found.put(type, accessor.counted(vertices, named));
            }
        };
        take.accept(VertexBuffer.Type.Position, json.get("POSITION"));
        take.accept(VertexBuffer.Type.Normal, json.get("NORMAL"));
        // A mesh's tangents mean nothing without the normals that they were made for.
        if (found.containsKey(VertexBuffer.Type.Normal) || tangent.equals("VEC3")) {
            take.accept(VertexBuffer.Type.Tangent, json.get("TANGENT"));
        }
        for (int set = 0; set < TEXTURE_COORDINATES.size(); set++) {
            take.accept(TEXTURE_COORDINATES.get(set), json.get("TEXCOORD_" + set));
        }
        take.accept(VertexBuffer.Type.Color, json.get("COLOR_0"));
        return found;
    }

    /** How many numbers jME is given for each vertex. */
    static int width(VertexBuffer.Type type) {
        return switch (type) {
            case Position, Normal -> 3;
            case Tangent, Color -> 4;
            default -> 2;
        };
    }

    boolean hasTriangles() {
        return mode == Mesh.Mode.Triangles || isStripOrFan();
    }

    boolean isStripOrFan() {
        return mode == Mesh.Mode.TriangleStrip || mode == Mesh.Mode.TriangleFan;
    }

    /** How many vertices it lists. */
    int listed() {
        return indices == null ? vertices : indices.count();
    }

    /** How many it draws, once strips and fans are lists, and without an incomplete triangle or line at the end. */
    long corners() {
        int listed = vertices == 0 ? 0 : listed();
        return switch (mode) {
            case Triangles -> listed - listed % 3;
            case TriangleStrip, TriangleFan -> 3L * Math.max(listed - 2, 0);
            case Lines -> listed - listed % 2;
            case LineLoop, LineStrip -> listed < 2 ? 0 : listed;
            default -> listed;
        };
    }

    /** Whether each corner becomes a vertex of its own, with the normal of its face. */
    boolean getsFlatNormals() {
        return hasTriangles()
                && !attributes.containsKey(VertexBuffer.Type.Normal)
                && corners() <= MOST_CORNERS_GIVEN_NORMALS;
    }

    int verticesMade() {
        return getsFlatNormals() ? (int) corners() : vertices;
    }
}
