package dev.vicinity.editor.command;

import dev.vicinity.authoring.ExportCodec;
import dev.vicinity.authoring.Records;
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
 */
public record Template(Kind kind, String label, String file, boolean isSolid) {
    public enum Kind {
        EMPTY,
        LIGHT,
        MODEL,
        PREFAB
    }

    public static final Template EMPTY = new Template(Kind.EMPTY, "empty", "", false);
    public static final Template LIGHT = new Template(Kind.LIGHT, "light", "", false);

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
                Kind.MODEL, isBuiltIn ? file.substring(file.lastIndexOf('.') + 1) : stemOf(file), file, false);
    }

    public static Template prefab(String file) {
        return new Template(Kind.PREFAB, stemOf(file), file, false);
    }

    public Template withSolid(boolean solid) {
        return new Template(kind, label, file, solid && kind == Kind.MODEL);
    }

    /** A new one, unturned at the origin. */
    public EntityRecord record(ExportCodec codec) {
        EntityRecord named = EntityRecord.named(label);
        Vector3dc size = LIFE_SIZES.getOrDefault(file, new Vector3d(1));
        return switch (kind) {
            case EMPTY -> named;
            case LIGHT -> named.withComponent("Light", Table.EMPTY);
            case MODEL ->
                (isSolid ? named.withComponent("Collider", Table.of("shape", "mesh")) : named)
                        .withModel(file)
                        .scaled(size.x(), size.y(), size.z());
            case PREFAB -> codec.prefab(file);
        };
    }

    /** Where the root of a new one is if that stands at a place, turned about the vertical and scaled. */
    public Transform standingAt(Vector3dc foot, double degrees, double scale, ExportCodec codec, Surroundings level) {
        EntityRecord record = record(codec);
        Transform own = record.transform();
        Transform place = own.withPosition(foot.x(), foot.y(), foot.z())
                .withRotation(Transform.eulerDegrees(0, degrees, 0).mul(own.rotation()))
                .withScale(scale * own.sx(), scale * own.sy(), scale * own.sz());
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

    private static String stemOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1).replaceFirst("(?i)(\\.prefab)?\\.[^.]*$", "");
    }
}
