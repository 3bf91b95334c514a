package dev.vicinity.editor.internal.command;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Something that the palette offers.
 *
 * @param file a model's or a prefab's name; empty for an entity that is neither
 * @param isSolid whether a model gets a collider of its own shape
 * @param size what its usual size is multiplied by
 */
public record Template(Kind kind, String label, String file, boolean isSolid, double size) {
    public enum Kind {
        EMPTY,
        LIGHT,
        MODEL,
        PREFAB
    }

    public static final Template EMPTY = new Template(Kind.EMPTY, "empty", "", false, 1);
    public static final Template LIGHT = new Template(Kind.LIGHT, "light", "", false, 1);

    /** The built-in models fit in a 1 m cube. */
    private static final Map<String, Vector3dc> LIFE_SIZES = Map.of(
            "@builtin::meshes.house", new Vector3d(8, 6, 10),
            "@builtin::meshes.tree", new Vector3d(5, 9, 5),
            "@builtin::meshes.plane", new Vector3d(4, 1, 4),
            "@builtin::meshes.rock", new Vector3d(1.5, 1.2, 1.5));

    private static final double HEIGHT_OF_A_LIGHT = 2.5;

    public static Template model(String file) {
        boolean isBuiltIn = file.startsWith("@");
        return new Template(
                Kind.MODEL, isBuiltIn ? file.substring(file.lastIndexOf('.') + 1) : stemOf(file), file, false, 1);
    }

    public static Template prefab(String file) {
        return new Template(Kind.PREFAB, stemOf(file), file, false, 1);
    }

    public Template withSolid(boolean solid) {
        return new Template(kind, label, file, solid && kind == Kind.MODEL, size);
    }

    public Template withSize(double factor) {
        return new Template(kind, label, file, isSolid, factor);
    }

    /** A new one, unturned at the origin. */
    public EntityRecord record(ExportCodec codec) {
        EntityRecord named = EntityRecord.named(label);
        Vector3dc life = LIFE_SIZES.getOrDefault(file, new Vector3d(1));
        return switch (kind) {
            case EMPTY -> named;
            case LIGHT -> named.withComponent("Light", Table.EMPTY);
            case MODEL ->
                (isSolid ? named.withComponent("Collider", Table.of("shape", "mesh")) : named)
                        .withModel(file)
                        .scaled(life.x(), life.y(), life.z());
            case PREFAB -> codec.prefab(file);
        };
    }

    /** Where the root of a new one is if that stands at a place, turned about the vertical and scaled. */
    public Transform standingAt(Vector3dc foot, double degrees, double scale, ExportCodec codec, Surroundings level) {
        EntityRecord record = record(codec);
        Transform own = record.transform();
        Transform place = own.withPosition(foot.x(), foot.y(), foot.z())
                .withRotation(Transform.eulerDegrees(0, degrees, 0).mul(own.rotation()))
                .withScale(size * scale * own.sx(), size * scale * own.sy(), size * scale * own.sz());
        EntityNode tree = new EntityNode(record, Stream.generate(() -> 0L).iterator(), "", level);
        double rise = kind == Kind.LIGHT ? HEIGHT_OF_A_LIGHT : tree.footing(place);
        return place.withPosition(foot.x(), foot.y() + rise, foot.z());
    }

    boolean isCopy(EntityRecord root) {
        return switch (kind) {
            case PREFAB -> file.equals(Records.prefabOf(root));
            case MODEL ->
                Records.prefabOf(root) == null
                        && root.components().get("Model") instanceof Table model
                        && file.equals(model.get("model"));
            default -> root.name().equals(label);
        };
    }

    /** Downloads are often a folder with a {@code scene.gltf}, so that goes by its folder. */
    private static String stemOf(String file) {
        String path = file.replaceFirst("(?i)/scene\\.gltf$|(\\.prefab)?\\.[^./]*$", "");
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
