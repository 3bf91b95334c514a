package dev.vicinity.lua.vm;

import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The iterator of {@code pairs} or {@code ipairs}, which a {@code for} loop steps without making a call. */
public abstract class TableIterator extends Builtin {
    protected TableIterator(Machine machine) {
        super(machine);
    }

    /** The next key and value, or nil. It runs no Lua. */
    protected abstract Varargs step(LuaTable table, LuaValue key);
}
