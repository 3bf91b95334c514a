package dev.vicinity.authoring;

import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a tool needs to know of the runtime's own notes in a record. */
public final class Records {
    /** The least id of an export. */
    public static final long FIRST_ID = Ids.FIRST_BAKED;

    /** The first id beyond those of an export. */
    public static final long END_OF_IDS = Ids.END_OF_BAKED;

    private Records() {}

    /** A tree's entities, each parent before its children. */
    public static List<EntityRecord> flat(EntityRecord root) {
        return Parts.of(root);
    }

    /** The types of its components, without the runtime's notes. */
    public static List<String> types(EntityRecord record) {
        return record.components().names().stream()
                .filter(type -> !type.startsWith(Builtin.HIDDEN))
                .toList();
    }

    /** With a component, or for null without. */
    public static EntityRecord withComponent(EntityRecord record, String type, @Nullable Table fields) {
        return Parts.withComponent(record, type, fields);
    }

    /** The prefab of which it is the root of a copy, or null. */
    public static @Nullable String prefabOf(EntityRecord record) {
        return Prefabs.fileOf(record);
    }

    /** As the root of a copy of a prefab, or for null of none. */
    public static EntityRecord withPrefab(EntityRecord record, @Nullable String file) {
        return withComponent(record, Builtin.PREFAB, file == null ? null : Table.of("file", file));
    }

    /** Whether its y is measured from the terrain. */
    public static boolean isOnGround(EntityRecord record) {
        return record.components().get(Builtin.ON_GROUND) != null;
    }

    /** Its y stays the same number. */
    public static EntityRecord withOnGround(EntityRecord record, boolean onGround) {
        return withComponent(record, Builtin.ON_GROUND, onGround ? Table.EMPTY : null);
    }

    /** A tree whose references lead to other ids. */
    public static EntityRecord withReferences(EntityRecord root, LongUnaryOperator newId) {
        return References.anyIn(root) ? References.map(root, newId) : root;
    }

    /** The models that need no file. */
    public static List<String> builtInModels() {
        return BuiltinAssets.names().stream()
                .filter(name -> name.startsWith(BuiltinAssets.PREFIX + "meshes."))
                .sorted()
                .toList();
    }
}
