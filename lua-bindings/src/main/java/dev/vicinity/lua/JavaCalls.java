package dev.vicinity.lua;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.EntityHandle;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LiveComponent;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.sandbox.ScriptFailure;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Calls between a game's Java and its scripts, and the values that they hand each other. */
final class JavaCalls {
    private static final long LARGEST_EXACT = 1L << 53;

    private final Context context;
    private final Duration limit;
    private final Set<String> modules = new HashSet<>();

    JavaCalls(Context context, Duration limit) {
        this.context = context;
        this.limit = limit;
    }

    void register(String module, Map<String, JavaFunction> functions) {
        context.holder().check();
        if (module.isEmpty() || module.startsWith("@builtin::")) {
            throw InputException.expected("a module name that is not empty or built in", module);
        }
        if (!modules.add(module)) {
            throw new InputException("the module \"" + module + "\" is registered already");
        }
        Functions table = new Functions(module);
        new TreeMap<>(functions)
                .forEach((name, function) ->
                        table.query(name, Functions.ANY_NUMBER, call -> answer(function, call.rest())));
        context.sandbox.provide(module, table.table());
    }

    /** A global, or with dots a field of one. No metamethod runs, since this is outside any time limit. */
    LuaValue find(String path) {
        context.holder().check();
        LuaValue value = context.sandbox.globals();
        for (String name : path.split("\\.", -1)) {
            value = value.istable() ? value.rawget(context.toLua(name)) : LuaValue.NIL;
        }
        return Read.named(path, value, Read::function);
    }

    @Nullable
    Object call(LuaValue function, @Nullable Object[] arguments) {
        context.holder().check();
        LuaValue[] given = new LuaValue[arguments.length];
        for (int i = 0; i < given.length; i++) {
            try {
                given[i] = toLua(arguments[i], 0);
            } catch (InputException e) {
                throw e.in("argument" + (i + 1));
            }
        }
        return toJava(
                "result",
                context.sandbox.call(function, LuaValue.varargsOf(given), limit).arg1());
    }

    private LuaValue answer(JavaFunction function, Varargs given) {
        List<@Nullable Object> arguments = new ArrayList<>();
        for (int i = 1; i <= given.narg(); i++) {
            arguments.add(toJava("argument" + i, given.arg(i)));
        }
        Object result;
        try {
            result = function.call(Collections.unmodifiableList(arguments));
        } catch (InputException e) {
            throw e;
        } catch (ScriptFailure e) {
            throw new IllegalStateException(e.getMessage(), e);
        } catch (RuntimeException e) {
            throw new IllegalStateException(e.toString(), e);
        }
        try {
            return toLua(result, 0);
        } catch (InputException e) {
            throw e.in("result");
        }
    }

    private @Nullable Object toJava(String name, LuaValue value) {
        if (value.isnil()) {
            return null;
        } else if (value.isfunction()) {
            return new ScriptFunction(this, value);
        } else if (value instanceof LiveComponent live) {
            return live.component();
        } else if (value instanceof EntityHandle) {
            return Read.entity(value);
        }
        return Read.named(name, value, ToStored::value);
    }

    private LuaValue toLua(@Nullable Object value, int depth) {
        if (depth > Limits.NESTING) {
            throw Limits.tooDeep();
        } else if (value instanceof Collection<?> items) {
            LuaTable table = new ScriptTable();
            int index = 1;
            for (Object item : items) {
                table.rawset(index++, toLua(item, depth + 1));
            }
            return table;
        } else if (value instanceof Map<?, ?> map) {
            LuaTable table = new ScriptTable();
            map.forEach((key, item) -> table.rawset(key(key, depth + 1), toLua(item, depth + 1)));
            return table;
        } else if (value instanceof ScriptFunction script && script.calls.equals(this)) {
            return script.function;
        } else if (value instanceof Vector3f vector) {
            return context.toLua(new Vector3d(vector.x, vector.y, vector.z));
        } else if (value instanceof Quaternion turn) {
            return context.toLua(new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()));
        } else if (value instanceof Long whole && (whole > LARGEST_EXACT || whole < -LARGEST_EXACT)) {
            throw new InputException(whole + " has more digits than a Lua number holds: give it as a string");
        } else if (value == null || isPlain(value)) {
            return context.toLua(value);
        }
        throw new InputException("a " + value.getClass().getName() + " cannot be handed to this script");
    }

    private LuaValue key(@Nullable Object key, int depth) {
        if (key == null || (key instanceof Number number && Double.isNaN(number.doubleValue()))) {
            throw new InputException(key + " cannot be a key in a table");
        }
        return toLua(key, depth);
    }

    private static boolean isPlain(Object value) {
        return value instanceof Number
                || value instanceof Boolean
                || value instanceof String
                || value instanceof Table
                || value instanceof Entity
                || value instanceof EntityRef
                || value instanceof Component
                || value instanceof Vector3dc
                || value instanceof Quaterniondc;
    }
}
