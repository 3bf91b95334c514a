package dev.vicinity.lua.binding;

import dev.vicinity.Entity;
import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Reads a script's values strictly: nothing is converted from another type. */
public final class Read {
    /** A value that an error names by its kind. */
    private record Kind(String description) {
        @Override
        public String toString() {
            return description;
        }
    }

    private Read() {}

    public static InputException expected(String what, LuaValue got) {
        return InputException.expected(what, shown(got));
    }

    public static double number(LuaValue value) {
        if (value.type() != LuaValue.TNUMBER || !Double.isFinite(value.todouble())) {
            throw expected("a finite number", value);
        }
        return value.todouble();
    }

    public static long whole(LuaValue value) {
        if (value.type() != LuaValue.TNUMBER || number(value) != Math.rint(value.todouble())) {
            throw expected("a whole number", value);
        }
        return (long) value.todouble();
    }

    public static String text(LuaValue value) {
        if (value instanceof LuaString string) {
            return Text.toJava(string);
        }
        throw expected("a string", value);
    }

    public static boolean flag(LuaValue value) {
        if (!value.isboolean()) {
            throw expected("a boolean", value);
        }
        return value.toboolean();
    }

    public static LuaValue table(LuaValue value) {
        if (!value.istable() || value instanceof LiveComponent) {
            throw expected("a table", value);
        }
        return value;
    }

    public static LuaValue function(LuaValue value) {
        if (!value.isfunction()) {
            throw expected("a function", value);
        }
        return value;
    }

    public static Entity entity(LuaValue value) {
        if (value instanceof EntityHandle handle) {
            return handle.entity;
        }
        throw expected("an entity", value);
    }

    /** An id, or the handle that has it. */
    public static long id(LuaValue value) {
        if (value instanceof EntityHandle handle) {
            return handle.entity.id();
        }
        if (value.type() != LuaValue.TNUMBER) {
            throw expected("an entity or its id", value);
        }
        return whole(value);
    }

    /** One handle, or an array of them. */
    public static List<Entity> entities(LuaValue value) {
        return value instanceof EntityHandle handle
                ? List.of(handle.entity)
                : array(value, "an entity or an array of entities", Read::entity);
    }

    public static <E extends Enum<E>> Function<LuaValue, E> oneOf(String kind, Class<E> type) {
        return value -> {
            List<String> names =
                    Arrays.stream(type.getEnumConstants()).map(ToLua::name).toList();
            int index = names.indexOf(text(value));
            if (index < 0) {
                throw InputException.unknown(kind, text(value), names);
            }
            return type.getEnumConstants()[index];
        };
    }

    /** A table whose keys are 1 to n. A hole is an error, since what follows one would be lost unnoticed. */
    public static <T> List<T> array(LuaValue value, String what, Function<LuaValue, T> item) {
        if (!value.istable()) {
            throw expected(what, value);
        }
        int size = 0;
        for (LuaValue key = value.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = value.next(key).arg1()) {
            if (!key.isinttype() || key.toint() < 1) {
                throw new InputException("expected " + what + ", got a table with the key " + describe(key));
            }
            size++;
        }
        List<T> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            try {
                items.add(item.apply(value.rawget(i + 1)));
            } catch (InputException e) {
                throw e.at(i);
            }
        }
        return items;
    }

    /** Reads a value that lies under a name, which an error then has in its path. */
    public static <T> T named(String name, LuaValue value, Function<LuaValue, T> read) {
        try {
            return read.apply(value);
        } catch (InputException e) {
            throw e.in(name);
        }
    }

    static String describe(LuaValue value) {
        return Values.describe(shown(value));
    }

    private static Object shown(LuaValue value) {
        if (value instanceof LuaString string) {
            return Text.toJava(string);
        } else if (value.type() == LuaValue.TNUMBER) {
            return new Kind(Text.number(value.todouble()));
        } else if (value.isnil() || value.isboolean()) {
            return new Kind(value.tojstring());
        } else if (value instanceof EntityHandle) {
            return new Kind("an entity");
        }
        return new Kind(
                value instanceof LiveComponent
                        ? "a component"
                        : value instanceof SourceHandle ? "a source" : "a " + value.typename());
    }
}
