package dev.vicinity.lua.vm;

import org.luaj.vm2.Varargs;

/** A function of the library. Unlike one of the engine's, it can call Lua code that yields: see {@link Calls}. */
public abstract class Builtin extends ScriptFunction {
    protected Builtin(Machine machine) {
        super(machine);
    }

    /** Gives an outcome, in the sense of {@link Calls}. */
    protected abstract Varargs apply(Varargs arguments);
}
