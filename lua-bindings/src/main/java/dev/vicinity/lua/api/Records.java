package dev.vicinity.lua.api;

import dev.vicinity.Entities;
import dev.vicinity.Entity;
import dev.vicinity.internal.text.RecordFields;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.lua.table.RecentTables;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Reads entity records, for one level. Those with equal components mostly share them. */
final class Records {
    /** A record to spawn, and what only such a one may have. */
    record Spawn(EntityRecord record, @Nullable Entity parent, boolean replicated) {}

    private static final Fields.Shape OVERRIDE = shape(RecordFields.OF_AN_OVERRIDE);
    private static final Fields.Shape RECORD = shape(RecordFields.OF_A_RECORD);
    private static final Fields.Shape SPAWNED =
            shape(RecordFields.with(RecordFields.OF_A_RECORD, "parent", "replicated"));

    /** A record's components, and the same with the mark of one that is on the ground. */
    private static final class Components {
        final Table plain;
        private @Nullable Table grounded;

        Components(LuaValue value) {
            plain = components(value);
        }

        Table grounded() {
            if (grounded == null) {
                grounded = new EntityRecord("", Transform.IDENTITY, plain, Table.EMPTY, List.of())
                        .onGround()
                        .components();
            }
            return grounded;
        }
    }

    private final Entities entities;
    private final RecentTables<Components> recent = new RecentTables<>(Components::new);

    /** Entities read for the current group. Shared tables can spell out far more of them than fit in memory. */
    private int count;

    Records(Entities entities) {
        this.entities = entities;
    }

    List<EntityRecord> array(LuaValue value) {
        return Read.array(value, "an array of records", this::one);
    }

    EntityRecord one(LuaValue value) {
        count = 0;
        return read(RECORD.read(value), 1);
    }

    /** A record, or just a name. */
    Spawn spawn(LuaValue value) {
        if (value instanceof LuaString) {
            return new Spawn(EntityRecord.named(Read.text(value)), null, false);
        }
        if (!value.istable()) {
            throw Read.expected("a record or a name", value);
        }
        Fields fields = SPAWNED.read(value);
        count = 0;
        return new Spawn(
                read(fields, 1), fields.get("parent", Read::entity), fields.get("replicated", Read::flag, false));
    }

    private EntityRecord read(Fields fields, int level) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (++count > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities();
        }
        EntityRecord prefab = fields.get("prefab", path -> entities.prefab(Read.text(path)));
        if (prefab != null) {
            return copy(prefab, fields, level);
        }
        fields.get("overrides", Records::refuseInPlain);
        fields.get("without", Records::refuseInPlain);
        String name = fields.get("name", Read::text, "");
        Transform transform = transform(fields, Transform.IDENTITY);
        Components components = fields.get("components", recent::get);
        Table attributes = fields.get("attributes", ToStored::fields, Table.EMPTY);
        List<EntityRecord> children = children(fields, level);
        boolean onGround = fields.get("onGround", Read::flag, false);
        String key = fields.get("key", Read::text);
        Table shared = components == null ? Table.EMPTY : onGround ? components.grounded() : components.plain;
        EntityRecord record = new EntityRecord(name, transform, shared, attributes, children);
        record = components == null && onGround ? record.onGround() : record;
        return key == null ? record : record.withKey(key);
    }

    private List<EntityRecord> children(Fields fields, int level) {
        return fields.get(
                "children",
                array -> Read.array(array, "an array of records", child -> read(RECORD.read(child), level + 1)),
                List.of());
    }

    private EntityRecord copy(EntityRecord prefab, Fields fields, int level) {
        count += prefab.size() - 1;
        Overrides changes = changes(fields, level);
        fields.give(
                "overrides",
                Records::byPath,
                all -> all.forEach((path, value) -> {
                    if (value.equals(LuaValue.FALSE)) {
                        changes.withoutChild(path);
                        return;
                    }
                    try {
                        changes.child(path, changes(OVERRIDE.read(value), level + 1));
                    } catch (InputException e) {
                        throw e.in(path).in("overrides");
                    }
                }));
        return changes.applyTo(prefab);
    }

    private Overrides changes(Fields fields, int level) {
        Overrides changes = new Overrides().place(own -> transform(fields, own));
        fields.give("name", Read::text, changes::name)
                .give("key", Read::text, changes::key)
                .give("onGround", Read::flag, changes::onGround)
                .give("components", recent::get, components -> changes.components(components.plain))
                .give("attributes", ToStored::fields, changes::attributes)
                .give(
                        "without",
                        array -> Read.array(array, "an array of properties", Read::text),
                        all -> all.forEach(changes::without));
        children(fields, level).forEach(changes::add);
        return changes;
    }

    /** Sorted, since a table's own order is not the same in every run. */
    private static Map<String, LuaValue> byPath(LuaValue overrides) {
        Map<String, LuaValue> all = new TreeMap<>();
        for (Varargs entry = Read.table(overrides).next(LuaValue.NIL);
                !entry.arg1().isnil();
                entry = overrides.next(entry.arg1())) {
            if (!(entry.arg1() instanceof LuaString)) {
                throw Read.expected("the path of a child as a key", entry.arg1());
            }
            all.put(Read.text(entry.arg1()), entry.arg(2));
        }
        return all;
    }

    private static LuaValue refuseInPlain(LuaValue value) {
        throw new InputException("is only for a record with a prefab");
    }

    private static Fields.Shape shape(List<String> names) {
        return new Fields.Shape("field", names.toArray(String[]::new));
    }

    /** What the fields do not name is as in {@code base}. */
    private static Transform transform(Fields fields, Transform base) {
        Vector3d position = fields.get("position", Vectors::position);
        Quaterniond rotation = fields.get("rotation", Vectors::rotation);
        Vector3d scale = fields.get("scale", Vectors::scale);
        Transform transform = position == null ? base : base.withPosition(position.x, position.y, position.z);
        transform = rotation == null ? transform : transform.withRotation(rotation);
        return scale == null ? transform : transform.withScale(scale.x, scale.y, scale.z);
    }

    private static Table components(LuaValue value) {
        Table.Builder components = new Table.Builder();
        for (Varargs entry = Read.table(value).next(LuaValue.NIL);
                !entry.arg1().isnil();
                entry = value.next(entry.arg1())) {
            if (!(entry.arg1() instanceof LuaString)) {
                throw Read.expected("a component type's name as a key", entry.arg1());
            }
            String type = Read.text(entry.arg1());
            components.put(type, Read.named(type, entry.arg(2), ToStored::fields));
        }
        return components.build();
    }
}
