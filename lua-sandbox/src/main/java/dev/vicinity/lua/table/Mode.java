package dev.vicinity.lua.table;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** What a {@code __mode} field makes weak. */
enum Mode {
    STRONG,
    WEAK_KEYS,
    WEAK_VALUES,
    ALL_WEAK;

    static Mode of(LuaValue field) {
        if (!(field instanceof LuaString letters)) {
            return STRONG;
        }
        boolean values = letters.indexOf((byte) 'v', 0) >= 0;
        if (letters.indexOf((byte) 'k', 0) >= 0) {
            return values ? ALL_WEAK : WEAK_KEYS;
        }
        return values ? WEAK_VALUES : STRONG;
    }

    boolean weakKeys() {
        return this == WEAK_KEYS || this == ALL_WEAK;
    }

    boolean weakValues() {
        return this == WEAK_VALUES || this == ALL_WEAK;
    }
}
