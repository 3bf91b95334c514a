package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.lua.vm.EngineFunction;
import dev.vicinity.record.InputException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The arguments of one call from a script, read in order. */
public final class Call {
    /** A function of the bindings. */
    static final class Bound extends EngineFunction {
        final int takes;
        private final String fullName;
        private final Predicate<LuaValue> isOwner;
        private final Function<Call, ? extends Varargs> body;

        private Bound(String fullName, int takes, Predicate<LuaValue> isOwner, Function<Call, ? extends Varargs> body) {
            this.takes = takes;
            this.fullName = fullName;
            this.isOwner = isOwner;
            this.body = body;
        }

        @Override
        protected Varargs invoke(Varargs all, boolean writtenOut) {
            Varargs given = isOwner.test(all.arg1()) ? all.subargs(2) : all;
            try {
                Arity.check(fullName, takes, given, writtenOut);
                return body.apply(new Call(given));
            } catch (InputException | IllegalStateException e) {
                throw refusal(fullName + ": ", e);
            }
        }
    }

    private final Varargs arguments;
    private int next = 1;

    private Call(Varargs arguments) {
        this.arguments = arguments;
    }

    /**
     * A function that takes so many arguments, and whose refusals name it. If its first argument is its owner it was
     * called with a colon, and that argument is skipped.
     */
    public static LuaValue function(
            String name, int takes, Predicate<LuaValue> isOwner, Function<Call, ? extends Varargs> body) {
        return new Bound(name, takes, isOwner, body);
    }

    /** A function that belongs to nothing. */
    public static LuaValue function(String name, int takes, Function<Call, ? extends Varargs> body) {
        return function(name, takes, first -> false, body);
    }

    static ScriptError refusal(String prefix, RuntimeException cause) {
        return new ScriptError(
                prefix + (cause instanceof InputException input ? input.describe(1) : cause.getMessage()));
    }

    /** The next argument. An error has its name in its path. */
    public <T> T get(String name, Function<LuaValue, T> read) {
        return Read.named(name, raw(), read);
    }

    public <T> T optional(String name, Function<LuaValue, T> read, T absent) {
        LuaValue value = raw();
        return value.isnil() ? absent : Read.named(name, value, read);
    }

    public LuaValue raw() {
        return arguments.arg(next++);
    }

    public Varargs rest() {
        return arguments.subargs(next);
    }
}
