package dev.vicinity.lua.vm;

import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** A function of the host's that is told how it was called. */
public abstract class EngineFunction extends VarArgFunction {
    /** {@code writtenOut}: the script spelt out each argument, so none came along from a call or from {@code ...}. */
    protected abstract Varargs invoke(Varargs arguments, boolean writtenOut);

    @Override
    public final Varargs invoke(Varargs arguments) {
        return invoke(arguments, false);
    }
}
