package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.record.InputException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNil;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** A table of named fields, none of which is unknown. */
public final class Fields {
    /** The names that one kind of table may have. */
    public static final class Shape {
        private final String kind;
        private final List<String> names;
        private final String[] literals;
        private final LuaValue[] keys;

        /** {@code kind} is what an error calls a name: "field" or "option". */
        public Shape(String kind, String... names) {
            this.kind = kind;
            this.names = List.of(names);
            literals = names.clone();
            keys = new LuaValue[names.length];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = SharedNames.of(names[i]);
            }
        }

        /** The same with further names. */
        public Shape with(Collection<String> more) {
            return new Shape(kind, Stream.concat(names.stream(), more.stream()).toArray(String[]::new));
        }

        public Fields read(LuaValue table) {
            if (!table.istable() || table instanceof LiveComponent) {
                throw Read.expected("a table of " + kind + "s", table);
            }
            LuaValue[] values = new LuaValue[keys.length];
            int left = table.getClass() == ScriptTable.class ? ((ScriptTable) table).mostEntries() : -1;
            for (int i = 0; i < keys.length; i++) {
                values[i] = left == 0 ? LuaValue.NIL : table.rawget(keys[i]);
                left -= values[i] instanceof LuaNil ? 0 : 1;
            }
            if (left != 0) {
                refuseUnknown(table);
            }
            return new Fields(this, values);
        }

        private void refuseUnknown(LuaValue table) {
            for (LuaValue key = table.next(LuaValue.NIL).arg1();
                    !key.isnil();
                    key = table.next(key).arg1()) {
                if (!(key instanceof LuaString name)) {
                    throw Read.expected("only named " + kind + "s as keys", key);
                }
                if (!names.contains(Text.toJava(name))) {
                    throw InputException.unknown(kind, Text.toJava(name), names);
                }
            }
        }

        @SuppressWarnings("ReferenceEquality") // A short cut: the name is most often a literal.
        private int indexOf(String name) {
            for (int i = 0; i < literals.length; i++) {
                if (literals[i] == name) {
                    return i;
                }
            }
            return Objects.checkIndex(names.indexOf(name), literals.length);
        }

        /** Nil is a table with no fields. */
        public Fields readOptional(LuaValue table) {
            return read(table.isnil() ? new ScriptTable() : table);
        }
    }

    private final Shape shape;
    private final LuaValue[] values;

    private Fields(Shape shape, LuaValue[] values) {
        this.shape = shape;
        this.values = values;
    }

    public <T> @Nullable T get(String name, Function<LuaValue, T> read) {
        LuaValue value = values[shape.indexOf(name)];
        return value.isnil() ? null : Read.named(name, value, read);
    }

    public <T> T get(String name, Function<LuaValue, T> read, T absent) {
        T value = get(name, read);
        return value == null ? absent : value;
    }

    public <T> T require(String name, Function<LuaValue, T> read) {
        return Read.named(name, values[shape.indexOf(name)], read);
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
