package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.ScriptTable;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Finds metatables and metamethods. Strings have a metatable of this machine's own, not LuaJ's static one. */
public final class Metatables {
    private final LuaTable ofStrings = new ScriptTable();

    Metatables() {}

    public LuaTable ofStrings() {
        return ofStrings;
    }

    public @Nullable LuaValue of(LuaValue value) {
        return value instanceof LuaString ? ofStrings : value.getmetatable();
    }

    /** Nil if there is none. */
    public LuaValue handler(LuaValue value, LuaString event) {
        LuaValue metatable = of(value);
        return metatable == null ? LuaValue.NIL : metatable.rawget(event);
    }

    LuaValue handler(LuaValue left, LuaValue right, LuaString event) {
        LuaValue handler = handler(left, event);
        return handler.isnil() ? handler(right, event) : handler;
    }
}
