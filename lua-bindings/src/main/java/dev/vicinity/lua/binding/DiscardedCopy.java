package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.ScriptError;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

/**
 * Takes the place of the copy that {@code f()} gives in {@code f().a.b = c}, and refuses the write, which would be lost. An
 * entity in the copy is the real one, so a write to it goes ahead. No script can hold a {@code DiscardedCopy}.
 */
public final class DiscardedCopy extends LuaUserdata {
    private final LuaValue copy;
    private final String refusal;

    private DiscardedCopy(LuaValue copy, String refusal) {
        super(copy);
        this.copy = copy;
        this.refusal = refusal;
    }

    /** The result of a function that gives a copy of a stored value. {@code advice} says how to change that value. */
    public static LuaValue orCopy(Context context, @Nullable Object stored, String function, String advice) {
        LuaValue copy = context.toLua(stored);
        return copy.istable() && context.sandbox.isReadingToAssignBelow()
                ? new DiscardedCopy(copy, function + ": gives a copy, so this assignment would be lost: " + advice)
                : copy;
    }

    @Override
    public LuaValue get(LuaValue key) {
        LuaValue part = copy.rawget(key);
        return part.istable() ? new DiscardedCopy(part, refusal) : part;
    }

    @Override
    public void set(LuaValue key, LuaValue value) {
        throw new ScriptError(refusal);
    }
}
