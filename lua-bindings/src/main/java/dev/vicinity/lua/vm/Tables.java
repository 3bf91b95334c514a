package dev.vicinity.lua.vm;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * Works around two faults of LuaJ's hash table. A string such as {@code "12"} that replaces a number is stored as a
 * number; and a removal is lost if a key removed earlier from the same bucket has been collected. Storing {@code false}
 * first cures both.
 */
public final class Tables {
    private static final int MAX_CHAIN = 100;

    private Tables() {}

    public static void rawset(LuaTable table, LuaValue key, LuaValue value) {
        if (isAtRisk(value) && isPlain(table) && !table.rawget(key).isnil()) {
            table.rawset(key, LuaValue.FALSE);
        }
        table.rawset(key, value);
    }

    /** To be followed at once by {@code table.set(key, value)}. */
    static void prepareSet(LuaTable table, LuaValue key, LuaValue value) {
        if (!isAtRisk(value)) {
            return;
        }
        LuaValue target = table;
        for (int i = 0; i < MAX_CHAIN && isPlain(target); i++) {
            if (!target.rawget(key).isnil()) {
                target.rawset(key, LuaValue.FALSE);
                return;
            }
            target = target.metatag(LuaValue.NEWINDEX);
        }
    }

    public static String invalidKey(LuaValue key) {
        return key.isnil() ? "table index is nil" : "table index is NaN";
    }

    private static boolean isAtRisk(LuaValue value) {
        return value instanceof LuaString || value.isnil();
    }

    /** A subclass may act on what is stored in it, so it must not see the {@code false}. */
    private static boolean isPlain(LuaValue table) {
        return table.getClass() == LuaTable.class;
    }
}
