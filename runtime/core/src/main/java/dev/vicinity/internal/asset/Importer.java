package dev.vicinity.internal.asset;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.jme3.asset.ModelKey;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a scene file into records. */
public final class Importer {
    private static final List<String> EXTENSIONS = List.of("gltf", "glb", "j3o");

    private final String name;
    private final Types types;

    private Importer(String name, Types types) {
        this.name = name;
        this.types = types;
    }

    /** Hands the checked records of the top-level nodes to {@code spawn}, while the file is still loaded. */
    public static <T> T read(Assets assets, Types types, String path, Function<List<EntityRecord>, T> spawn) {
        ModelKey key = new ModelKey(path);
        if (!EXTENSIONS.contains(key.getExtension())) {
            throw InputException.expected("a .gltf, .glb or .j3o file", path).in("path");
        }
        ModelFile file;
        List<EntityRecord> records;
        try {
            file = assets.file(path);
            records =
                    file.nodes().stream().map(new Importer(path, types)::record).toList();
        } catch (RuntimeException e) {
            throw new InputException("cannot import " + Values.describe(path) + ": " + Assets.explain(e));
        }
        try {
            return spawn.apply(records);
        } finally {
            java.lang.ref.Reference.reachabilityFence(file);
        }
    }

    private EntityRecord record(AuthoredNode node) {
        List<EntityRecord> children = node.children().stream().map(this::record).toList();
        try {
            Table extras = (Table) Values.of(plain(node.extras(), 0));
            Table components = components(extras.get("components"));
            if (node.mesh() >= 0) {
                Table given = components.get(Builtin.MODEL) instanceof Table fields ? fields : Table.EMPTY;
                components = components.with(
                        Builtin.MODEL,
                        given.get("model") == null ? given.with("model", name + "#" + node.mesh()) : given);
            }
            Object layer = extras.get("layer");
            if (layer != null) {
                if (!(layer instanceof String text) || text.isEmpty()) {
                    throw InputException.expected("a layer's name", layer).in("layer");
                }
                components = components.with(Builtin.LAYER, Table.of("name", layer));
            }
            return new EntityRecord(
                    node.name(),
                    node.transform(),
                    components,
                    extras.with("components", null).with("layer", null),
                    children);
        } catch (InputException e) {
            throw new InputException("node " + Values.describe(node.name()) + ": "
                    + e.in("extras").describe(0));
        }
    }

    private Table components(@Nullable Object given) {
        try {
            Object value = given instanceof String json
                    ? Values.of(plain(JsonParser.parseString(json.isBlank() ? "{}" : json), 0))
                    : given;
            if (value != null && !(value instanceof Table)) {
                throw InputException.expected("a table of components, or one as JSON text", given);
            }
            Table components = value == null ? Table.EMPTY : (Table) value;
            types.checkComponents(components);
            return components;
        } catch (JsonParseException e) {
            throw new InputException(Assets.explain(e)).in("components");
        } catch (InputException e) {
            throw e.in("components");
        }
    }

    /** JSON as maps and primitives. A null is left out. */
    private static @Nullable Object plain(JsonElement json, int level) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (json instanceof JsonPrimitive primitive) {
            return primitive.isBoolean()
                    ? (Object) primitive.getAsBoolean()
                    : primitive.isNumber() ? (Object) primitive.getAsDouble() : primitive.getAsString();
        }
        Map<Object, @Nullable Object> entries = new HashMap<>();
        if (json instanceof JsonObject object) {
            object.asMap().forEach((key, item) -> entries.put(key, plain(item, level + 1)));
        } else if (json instanceof JsonArray array) {
            array.forEach(item -> entries.put(entries.size() + 1, plain(item, level + 1)));
        }
        entries.values().removeIf(Objects::isNull);
        return json.isJsonNull() ? null : entries;
    }
}
