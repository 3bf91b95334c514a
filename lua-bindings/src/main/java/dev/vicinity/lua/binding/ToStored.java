package dev.vicinity.lua.binding;

import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Turns Lua values into stored ones. */
public final class ToStored {
    private final @Nullable Consumer<InputException> leftOut;
    private final List<Object> path = new ArrayList<>();

    /** Tables that are done, so that one met many times is converted once; null while one is under way. */
    private final IdentityHashMap<LuaValue, @Nullable Table> seen = new IdentityHashMap<>(4);

    private ToStored(@Nullable Consumer<InputException> leftOut) {
        this.leftOut = leftOut;
    }

    /** Refuses a value with anything in it that cannot be stored. */
    public static Object value(LuaValue value) {
        return value.istable() ? new ToStored(null).convert(value, 1) : scalar(value);
    }

    /** A table of values, each of which may be nested as deep as any. */
    public static Table fields(LuaValue value) {
        return (Table) new ToStored(null).convert(Read.table(value), 0);
    }

    /** Leaves out, and reports, what cannot be stored. */
    static Object salvage(LuaValue table, Consumer<InputException> leftOut) {
        return new ToStored(leftOut).convert(table, 1);
    }

    private static Object scalar(LuaValue value) {
        return switch (value.type()) {
            case LuaValue.TNUMBER -> Read.number(value);
            case LuaValue.TSTRING -> Read.text(value);
            case LuaValue.TBOOLEAN -> value.toboolean();
            default -> {
                if (value instanceof EntityHandle handle) {
                    yield new EntityRef(handle.entity.id());
                }
                throw Read.expected("a boolean, number, string, entity or table of these", value);
            }
        };
    }

    private Object convert(LuaValue value, int level) {
        if (!value.istable() || value instanceof LiveComponent) {
            return scalar(value);
        }
        Table done = seen.get(value);
        if (done != null) {
            return done;
        }
        if (seen.containsKey(value)) {
            throw new InputException("a table that contains itself (a cycle) cannot be stored");
        }
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        seen.put(value, null);
        Table.Builder table = new Table.Builder();
        for (Varargs entry = value.next(LuaValue.NIL); !entry.arg1().isnil(); entry = value.next(entry.arg1())) {
            put(table, entry.arg1(), entry.arg(2), level);
        }
        Table built = table.build();
        seen.put(value, built);
        return built;
    }

    private void put(Table.Builder table, LuaValue key, LuaValue item, int level) {
        int depth = path.size();
        try {
            if (key.istable() || key.isfunction() || key.isthread()) {
                throw Read.expected("a key that is a boolean, number, string or entity", key);
            }
            path.add(scalar(key));
            table.put(path.get(depth), convert(item, level + 1));
        } catch (InputException e) {
            if (leftOut == null) {
                throw path.size() > depth ? e.in(path.get(depth)) : e;
            }
            for (int i = path.size() - 1; i >= 0; i--) {
                e.in(path.get(i));
            }
            leftOut.accept(e);
        } finally {
            path.subList(depth, path.size()).clear();
        }
    }
}
