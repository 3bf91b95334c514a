package dev.vicinity.lua.table;

import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/**
 * The values that one object has in tables with weak keys. Java has no ephemerons, so the key holds these values and
 * the tables do not: a value that refers to its own key then does not keep it alive.
 */
public final class Dependents {
    private @Nullable Map<Entries, LuaValue> byTable;

    /** Null for a key that has nowhere to hold them, such as a built-in function. */
    static @Nullable Dependents of(LuaValue key) {
        if (key instanceof Owner owner) {
            return owner.dependents();
        }
        return key instanceof LuaClosure closure ? ofClosure(closure) : null;
    }

    /** LuaJ makes the closures, so the only room in one is an upvalue past those that its code uses. */
    private static Dependents ofClosure(LuaClosure closure) {
        int spare = closure.p.upvalues.length;
        if (closure.upValues.length == spare) {
            UpValue[] upvalues = Arrays.copyOf(closure.upValues, spare + 1);
            upvalues[spare] = new UpValue(new LuaValue[] {LuaValue.userdataOf(new Dependents())}, 0);
            closure.upValues = upvalues;
        }
        return (Dependents) closure.upValues[spare].getValue().touserdata();
    }

    void hold(Entries table, LuaValue value) {
        if (byTable == null) {
            byTable = new WeakHashMap<>(2);
        }
        byTable.put(table, value);
    }

    void release(Entries table) {
        if (byTable != null) {
            byTable.remove(table);
        }
    }
}
