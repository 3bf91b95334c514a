package dev.vicinity.lua.table;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * The values that one object has in tables with weak keys. Java has no ephemerons, so the key holds these values and
 * the tables do not: a value that refers to its own key then does not keep it alive.
 */
public final class Dependents {
    private @Nullable Map<Entries, LuaValue> byTable;

    /** Kept here so that the many tables with no {@code __gc} need no room for it. */
    @Nullable
    Object finalizerMark;

    /** Null for a key that has nowhere to hold them, such as a function of the engine's. */
    static @Nullable Dependents of(LuaValue key) {
        return key instanceof Owner owner ? owner.dependents() : null;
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
