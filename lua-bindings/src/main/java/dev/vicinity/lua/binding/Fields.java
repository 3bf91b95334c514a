package dev.vicinity.lua.binding;

import static java.util.Objects.requireNonNull;

import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.record.InputException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** A table of named fields, none of which is unknown. */
public final class Fields {
    /** The names that one kind of table may have. */
    public static final class Shape {
        private final String kind;
        private final List<String> names;
        private final Map<String, LuaValue> keys = new HashMap<>();
        private final Set<LuaValue> known = new HashSet<>();

        /** {@code kind} is what an error calls a name: "field" or "option". */
        public Shape(String kind, String... names) {
            this.kind = kind;
            this.names = List.of(names);
            this.names.forEach(name -> keys.put(name, SharedNames.of(name)));
            known.addAll(keys.values());
        }

        public Fields read(LuaValue table) {
            if (!table.istable() || table instanceof LiveComponent) {
                throw Read.expected("a table of " + kind + "s", table);
            }
            for (LuaValue key = table.next(LuaValue.NIL).arg1();
                    !key.isnil();
                    key = table.next(key).arg1()) {
                if (!known.contains(key)) {
                    throw key instanceof LuaString name
                            ? InputException.unknown(kind, Text.toJava(name), names)
                            : Read.expected("only named " + kind + "s as keys", key);
                }
            }
            return new Fields(this, table);
        }

        /** Nil is a table with no fields. */
        public Fields readOptional(LuaValue table) {
            return read(table.isnil() ? new ScriptTable() : table);
        }
    }

    private final Shape shape;
    private final LuaValue table;

    private Fields(Shape shape, LuaValue table) {
        this.shape = shape;
        this.table = table;
    }

    public <T> @Nullable T get(String name, Function<LuaValue, T> read) {
        LuaValue value = table.rawget(requireNonNull(shape.keys.get(name), name));
        return value.isnil() ? null : Read.named(name, value, read);
    }

    public <T> T get(String name, Function<LuaValue, T> read, T absent) {
        T value = get(name, read);
        return value == null ? absent : value;
    }

    public <T> T require(String name, Function<LuaValue, T> read) {
        return Read.named(name, table.rawget(requireNonNull(shape.keys.get(name), name)), read);
    }

    /** Hands a field on if it is there. */
    public <T> Fields give(String name, Function<LuaValue, T> read, Consumer<T> to) {
        T value = get(name, read);
        if (value != null) {
            to.accept(value);
        }
        return this;
    }
}
