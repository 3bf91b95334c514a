package dev.vicinity.lua.table;

import org.luaj.vm2.LuaValue;

/** Hears of each write to a table before it is made, raw ones too, and may refuse it by throwing. */
public interface WriteWatcher {
    void beforeWrite(ScriptTable table, LuaValue value);
}
