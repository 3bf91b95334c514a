package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Gives Java values to Lua. A record becomes a table of its components, and a constant its name in lower case. */
public record ToLua(Context context, Supplier<LuaTable> newTable) {
    private static final ClassValue<java.lang.reflect.RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected java.lang.reflect.RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public LuaValue convert(@Nullable Object value) {
        if (value == null) {
            return LuaValue.NIL;
        } else if (value instanceof Number number) {
            return LuaValue.valueOf(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            return LuaValue.valueOf(flag);
        } else if (value instanceof String || value instanceof Path) {
            return Text.toLua(value.toString());
        } else if (value instanceof LuaValue already) {
            return already;
        } else if (value instanceof Entity entity) {
            return context.handles.of(entity);
        } else if (value instanceof EntityRef reference) {
            return context.handles.of(context.world.entities().byId(reference.id()));
        } else if (value instanceof Component component) {
            return LiveComponent.of(context, component);
        } else if (value instanceof Enum<?> constant) {
            return LuaValue.valueOf(name(constant));
        }
        return table(value);
    }

    private LuaTable table(Object value) {
        LuaTable table = newTable.get();
        if (value instanceof Table stored) {
            for (int i = 0; i < stored.size(); i++) {
                table.rawset(convert(stored.keyAt(i)), convert(stored.valueAt(i)));
            }
        } else if (value instanceof EntityRecord record) {
            fill(table, record);
        } else if (value instanceof Vector3dc vector) {
            Vectors.fill(table, vector);
        } else if (value instanceof Quaterniondc rotation) {
            Vectors.fill(table, rotation);
        } else if (value instanceof List<?> list) {
            table.presize(list.size());
            for (int i = 0; i < list.size(); i++) {
                table.rawset(i + 1, convert(list.get(i)));
            }
        } else {
            for (java.lang.reflect.RecordComponent component : COMPONENTS.get(value.getClass())) {
                try {
                    table.set(
                            component.getName(), convert(component.getAccessor().invoke(value)));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        }
        return table;
    }

    /** As {@code entity.spawn} takes it. */
    private void fill(LuaTable table, EntityRecord record) {
        Table.Builder components = new Table.Builder();
        for (String type : record.components().names()) {
            if (!type.startsWith("@") && record.components().get(type) instanceof Table fields) {
                // The key false lists the fields that were set to nil, which a record cannot say.
                components.put(type, fields.with(false, null));
            }
        }
        table.set("name", convert(record.name()));
        table.set("key", convert(record.key()));
        table.set("position", convert(record.transform().position()));
        table.set("rotation", convert(record.transform().rotation()));
        table.set("scale", convert(record.transform().scale()));
        table.set("onGround", record.equals(record.onGround()) ? LuaValue.TRUE : LuaValue.NIL);
        table.set("components", convert(components.build()));
        table.set("attributes", convert(record.attributes()));
        table.set("children", convert(record.children()));
    }
}
