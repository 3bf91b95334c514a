package dev.vicinity.lua.vm;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A function of the library with one result, which the interpreter calls on its registers if they all hold numbers. */
public abstract class NumberFunction extends Builtin {
    protected NumberFunction(Machine machine) {
        super(machine);
    }

    /** Null if it has done nothing, and leaves the call to {@link #apply} and its errors. */
    protected abstract @Nullable LuaValue applyTo(LuaValue[] numbers, int first, int count);
}
