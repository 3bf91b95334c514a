package dev.vicinity.lua.vm;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Stores into LuaJ's tables without running into their faults. */
public final class Tables {
    private Tables() {}

    /**
     * LuaJ stores a string such as {@code "12"} as a number if it replaces one, and loses a removal if a key removed
     * earlier from the same bucket has been collected. Storing {@code false} first cures both.
     */
    public static void rawset(LuaTable table, LuaValue key, LuaValue value) {
        boolean atRisk = value instanceof LuaString || value.isnil();
        if (atRisk && isPlain(table) && !table.rawget(key).isnil()) {
            table.rawset(key, LuaValue.FALSE);
        }
        table.rawset(key, value);
    }

    /** The error for a key that is nil or NaN. */
    public static String invalidKey(LuaValue key) {
        return key.isnil() ? "table index is nil" : "table index is NaN";
    }

    static boolean isPlain(LuaValue value) {
        return value.getClass() == LuaTable.class;
    }
}
