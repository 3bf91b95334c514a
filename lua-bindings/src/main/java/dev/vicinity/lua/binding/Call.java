package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.record.InputException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** The arguments of one call from a script, read in order. */
final class Call {
    private final Varargs arguments;
    private int next;

    private Call(Varargs arguments, int first) {
        this.arguments = arguments;
        this.next = first;
    }

    /**
     * A function whose refusals name it. If its first argument is its owner it was called with a colon, and that is
     * skipped.
     */
    static LuaValue function(String name, Predicate<LuaValue> isOwner, Function<Call, LuaValue> body) {
        // Inside the function, "name" would be LuaJ's own field.
        String prefix = name + ": ";
        return new VarArgFunction() {
            @Override
            public Varargs invoke(Varargs arguments) {
                Call call = new Call(arguments, isOwner.test(arguments.arg1()) ? 2 : 1);
                try {
                    return body.apply(call);
                } catch (InputException | IllegalStateException e) {
                    throw refusal(prefix, e);
                }
            }
        };
    }

    /** A function that belongs to nothing. */
    static LuaValue function(String name, Function<Call, LuaValue> body) {
        return function(name, first -> false, body);
    }

    static ScriptError refusal(String prefix, RuntimeException cause) {
        return new ScriptError(
                prefix + (cause instanceof InputException input ? input.describe(1) : cause.getMessage()));
    }

    /** The next argument. An error has its name in its path. */
    <T> T get(String name, Function<LuaValue, T> read) {
        return Read.named(name, raw(), read);
    }

    <T> T optional(String name, Function<LuaValue, T> read, T absent) {
        LuaValue value = raw();
        return value.isnil() ? absent : Read.named(name, value, read);
    }

    LuaValue raw() {
        return arguments.arg(next++);
    }

    Varargs rest() {
        return arguments.subargs(next);
    }
}
