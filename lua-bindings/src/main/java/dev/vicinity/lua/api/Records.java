package dev.vicinity.lua.api;

import dev.vicinity.Entity;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.lua.table.RecentTables;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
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

    private static final Fields.Shape RECORD = new Fields.Shape(
            "field",
            "name",
            "position",
            "rotation",
            "scale",
            "components",
            "attributes",
            "children",
            "onGround",
            "key");
    private static final Fields.Shape SPAWNED = new Fields.Shape(
            "field",
            "name",
            "position",
            "rotation",
            "scale",
            "components",
            "attributes",
            "children",
            "onGround",
            "key",
            "parent",
            "replicated");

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

    private final RecentTables<Components> recent = new RecentTables<>(Components::new);

    /** Entities read for the current group. Shared tables can spell out far more of them than fit in memory. */
    private int count;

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
        String name = fields.get("name", Read::text, "");
        Transform transform = transform(fields);
        Components components = fields.get("components", recent::get);
        Table attributes = fields.get("attributes", ToStored::fields, Table.EMPTY);
        List<EntityRecord> children = fields.get(
                "children",
                array -> Read.array(array, "an array of records", child -> read(RECORD.read(child), level + 1)),
                List.of());
        boolean onGround = fields.get("onGround", Read::flag, false);
        String key = fields.get("key", Read::text);
        Table shared = components == null ? Table.EMPTY : onGround ? components.grounded() : components.plain;
        EntityRecord record = new EntityRecord(name, transform, shared, attributes, children);
        record = components == null && onGround ? record.onGround() : record;
        return key == null ? record : record.withKey(key);
    }

    private static Transform transform(Fields fields) {
        Vector3d position = fields.get("position", Vectors::position);
        Quaterniond rotation = fields.get("rotation", Vectors::rotation);
        Vector3d scale = fields.get("scale", Vectors::scale);
        Transform transform = position == null
                ? Transform.IDENTITY
                : Transform.IDENTITY.withPosition(position.x, position.y, position.z);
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
