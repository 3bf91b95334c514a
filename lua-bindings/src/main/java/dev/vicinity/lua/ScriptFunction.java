package dev.vicinity.lua;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A Lua function in the hands of Java. Call it on the thread that holds the world. */
public final class ScriptFunction {
    final LuaValue function;
    final JavaCalls calls;

    ScriptFunction(JavaCalls calls, LuaValue function) {
        this.calls = calls;
        this.function = function;
    }

    /**
     * Calls it with values as a {@link JavaFunction} may return them, and gives its first result as a {@code JavaFunction}
     * gets an argument. Once the level has quit or is closed, nothing runs and the result is null.
     *
     * @throws dev.vicinity.lua.sandbox.ScriptFailure if it fails, or runs longer than a callback may
     * @throws dev.vicinity.record.InputException if an argument or the result cannot be handed over
     */
    public @Nullable Object call(@Nullable Object... arguments) {
        return calls.call(function, arguments);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScriptFunction that && function.raweq(that.function);
    }

    @Override
    public int hashCode() {
        return function.hashCode();
    }
}
