package dev.vicinity.lua.table;

import org.luaj.vm2.LuaValue;

/** A value that, as a weak key, keeps its entries' values alive. */
public interface Owner {
    Dependents dependents();

    /** Of several objects that scripts see as one, the one that lives for as long as any of them. */
    default LuaValue representative() {
        return (LuaValue) this;
    }
}
