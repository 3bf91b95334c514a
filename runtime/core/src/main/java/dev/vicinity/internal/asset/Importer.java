package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.jme3.asset.ModelKey;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.internal.text.Numeral;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a scene file into records. */
public final class Importer {
    private static final List<String> EXTENSIONS = List.of("gltf", "glb", "j3o");

    /** The components that depend on an entity's axes. */
    private static final List<String> SHAPED = Stream.concat(
                    Stream.of(Builtin.MODEL, Builtin.LIGHT, Builtin.CAMERA), ModuleTypes.DEPENDING_ON_AXES.stream())
            .toList();

    private final String name;
    private final NodePrefabs prefabs;
    private final IdentityHashMap<AuthoredNode, Blob> wholeNodes = new IdentityHashMap<>();
    private final BiFunction<@Nullable Object, Supplier<String>, EntityRef> refs;
    private final BiConsumer<Table, Supplier<String>> checkComponents;

    private Importer(
            String name,
            NodePrefabs prefabs,
            BiFunction<@Nullable Object, Supplier<String>, EntityRef> refs,
            BiConsumer<Table, Supplier<String>> checkComponents) {
        this.name = name;
        this.prefabs = prefabs;
        this.refs = refs;
        this.checkComponents = checkComponents;
    }

    /**
     * Hands the checked records of the top-level nodes to {@code spawn}, while the file is still loaded. It is to spawn
     * {@code before} other entities and then these in order, since references among them rely on the ids that gives.
     */
    public static <T> T read(
            Assets assets,
            Prefabs prefabs,
            World world,
            ToLongFunction<String> byKey,
            String path,
            int before,
            Function<List<EntityRecord>, T> spawn) {
        NamedRefs names = new NamedRefs();
        Importer importer = new Importer(
                path,
                new NodePrefabs(prefabs, InputChecks.inPlay(world.types, names)),
                names::of,
                (components, place) -> world.types.checkComponents(components));
        return importer.load(assets, records -> {
            if (names.isEmpty()) {
                return spawn.apply(records);
            }
            LongSupplier ids = Ids.from(world.ids.take(0) + before);
            records.forEach(record -> names.offer(record, ids));
            names.offerThoseOf(world, byKey);
            names.check();
            return spawn.apply(records.stream()
                    .map(record -> References.map(record, names::resolve))
                    .toList());
        });
    }

    /** References by name are left as placeholders, and a type of component that nothing defines is kept. */
    public static List<EntityRecord> readForBake(Assets assets, Prefabs prefabs, BakeChecks checks, String path) {
        return new Importer(path, new NodePrefabs(prefabs, checks), checks::ref, checks::components)
                .load(assets, records -> records);
    }

    private <T> T load(Assets assets, Function<List<EntityRecord>, T> use) {
        if (!EXTENSIONS.contains(new ModelKey(name).getExtension())) {
            throw InputException.expected("a .gltf, .glb or .j3o file", name).in("path");
        }
        try (Lease lease = assets.cache.lease()) {
            return use.apply(records(assets, lease));
        }
    }

    private List<EntityRecord> records(Assets assets, Lease lease) {
        try {
            ModelFile file = assets.file(name, lease);
            if (file instanceof JmeScene scene) {
                scene.losses.forEach(loss -> Log.warn(name + ": " + loss + " is not imported"));
                IdentityHashMap<Spatial, Blob> stored = WholeNodes.store(scene.wholeSpatials, assets.spatials());
                scene.wholeNodes.forEach((node, spatial) -> wholeNodes.put(node, requireNonNull(stored.get(spatial))));
            }
            return file.nodes().stream().map(this::record).toList();
        } catch (RuntimeException e) {
            throw new InputException("cannot import " + Values.describe(name) + ": " + LoadFaults.explain(e));
        }
    }

    private EntityRecord record(AuthoredNode node) {
        List<EntityRecord> children = node.children().stream().map(this::record).toList();
        Supplier<String> place = () -> name + ": node " + Values.describe(node.name());
        try {
            JsonObject others = new JsonObject();
            others.asMap().putAll(node.extras().asMap());
            NodePrefabs.Copy copy = prefabs.take(others);
            Table components = components(others.remove("components"), copy, place);
            Table extras = (Table) Values.of(plain(others, 0, 1, place));
            if (node.part() != null && (copy == null || !copy.hasModel())) {
                Table given = components.get(Builtin.MODEL) instanceof Table fields ? fields : Table.EMPTY;
                components = components.with(
                        Builtin.MODEL,
                        given.get("model") == null ? given.with("model", name + "#" + node.part()) : given);
            }
            if (wholeNodes.containsKey(node)) {
                components = components.with(Builtin.SPATIAL, Table.of("data", wholeNodes.get(node)));
            }
            if (node.light() != null && components.get(Builtin.LIGHT) == null) {
                components = components.with(Builtin.LIGHT, node.light());
            }
            Object layer = extras.get("layer");
            if (layer != null) {
                if (!(layer instanceof String text) || text.isEmpty()) {
                    throw InputException.expected("a layer's name", layer).in("layer");
                }
                components = components.with(Builtin.LAYER, Table.of("name", layer));
            }
            if (isOnGround(extras.get("onGround"), place)) {
                components = components.with(Builtin.ON_GROUND, Table.EMPTY);
            }
            EntityRecord record =
                    new EntityRecord(node.name(), node.transform(), components, extras.with("layer", null), children);
            // It stays an attribute as well, for the games that read it as one.
            if (extras.get("key") instanceof String key && !key.isEmpty()) {
                record = record.withKey(key);
            }
            if (copy != null) {
                return node.isSplit() ? copy.under(record) : copy.of(record);
            }
            return node.isSplit() ? withShapeOnInner(record) : record;
        } catch (InputException e) {
            throw new InputException("node " + Values.describe(node.name()) + ": "
                    + e.in("extras").describe(0));
        }
    }

    /** Only the inner half of a sheared node has its whole matrix, and its mesh. */
    private static EntityRecord withShapeOnInner(EntityRecord outer) {
        EntityRecord inner = outer.children().get(0);
        Table left = outer.components();
        for (String type : SHAPED) {
            if (left.get(type) instanceof Table given) {
                boolean keepsMesh = type.equals(Builtin.MODEL) && given.get("model") == null;
                inner = inner.withComponent(
                        type,
                        keepsMesh && inner.components().get(type) instanceof Table own
                                ? given.with("model", own.get("model"))
                                : given);
                left = left.with(type, null);
            }
        }
        return new EntityRecord(outer.name(), outer.transform(), left, outer.attributes(), List.of(inner));
    }

    /** Blender writes a ticked box as true or as 1, by its version. Any other value may be a game's own attribute. */
    private static boolean isOnGround(@Nullable Object value, Supplier<String> place) {
        if (value != null && !List.of(true, false, 1.0, 0.0).contains(value)) {
            Log.warn(place.get() + " is not put on the ground: its onGround is " + Values.describe(value)
                    + ", and not true or 1");
        }
        return value != null && List.of(true, 1.0).contains(value);
    }

    private Table components(@Nullable JsonElement given, NodePrefabs.@Nullable Copy copy, Supplier<String> place) {
        try {
            JsonElement json = given instanceof JsonPrimitive text && text.isString()
                    ? JsonParser.parseString(text.getAsString())
                    : given;
            Object value = json == null ? null : plain(json, 0, 2, place);
            if (value == null) {
                return Table.EMPTY;
            }
            if (!(Values.of(value) instanceof Table components)) {
                throw InputException.expected("a table of components, or one as JSON text", value);
            }
            checkComponents.accept(copy == null ? components : copy.completed(components), place);
            return components;
        } catch (JsonParseException e) {
            throw new InputException(LoadFaults.explain(e)).in("components");
        } catch (InputException e) {
            throw e.in("components");
        }
    }

    /** JSON as maps and primitives. A null is left out. From the level {@code values} on, an object can be a handle. */
    private @Nullable Object plain(JsonElement json, int level, int values, Supplier<String> place) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (json instanceof JsonPrimitive primitive) {
            return primitive.isBoolean()
                    ? (Object) primitive.getAsBoolean()
                    : primitive.isNumber() ? number(primitive) : primitive.getAsString();
        }
        Map<Object, @Nullable Object> entries = new HashMap<>();
        if (json instanceof JsonObject object) {
            object.asMap().forEach((key, item) -> entries.put(key, plainAt(key, item, level, values, place)));
        } else if (json instanceof JsonArray array) {
            array.forEach(item -> entries.put(entries.size() + 1, plainAt(entries.size(), item, level, values, place)));
        }
        entries.values().removeIf(Objects::isNull);
        if (level >= values && entries.size() == 1 && entries.containsKey("ref")) {
            return refs.apply(entries.get("ref"), place);
        }
        return json.isJsonNull() ? null : entries;
    }

    private @Nullable Object plainAt(Object step, JsonElement item, int level, int values, Supplier<String> place) {
        try {
            return plain(item, level + 1, values, place);
        } catch (InputException e) {
            throw e.in(step);
        }
    }

    /** A float of a j3o file is not parsed from its text, which would give another double. */
    private static Object number(JsonPrimitive json) {
        return Values.of(json.getAsNumber() instanceof Float single ? single : Numeral.parse(json.getAsString()));
    }
}
