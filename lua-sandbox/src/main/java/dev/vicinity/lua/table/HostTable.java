package dev.vicinity.lua.table;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A table of the host's, with short cuts that the interpreter tries first while it has no metatable. They take no time to
 * speak of, run no Lua and throw nothing.
 */
public abstract class HostTable extends ScriptTable {
    /** As {@link #rawget}, or null to leave it to that. */
    public abstract @Nullable LuaValue tryGet(LuaValue key);

    /** As {@link #rawset}, or false to leave it to that. */
    public abstract boolean trySet(LuaValue key, LuaValue value);
}
