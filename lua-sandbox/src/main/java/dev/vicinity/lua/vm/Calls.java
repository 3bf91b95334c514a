package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Values;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Calls functions without nesting Java's stack, so that a coroutine can yield from anywhere.
 *
 * <p>Whatever may run Lua code gives an <i>outcome</i>: the values for whichever frame is then on top, or a sign that a
 * Lua function has been pushed and is yet to start. Its caller must return that at once, unread. To go on afterwards, it
 * first says how with {@link #await}.
 */
public final class Calls {
    /** The outcome when the Lua function on top is ready to run: it has been pushed, or has taken its results. */
    static final Varargs ENTERED = LuaValue.userdataOf("entered");

    /** What the watchdog is charged for a call. One to Java may take long. */
    static final int LUA_WORK = 10;

    static final int JAVA_WORK = 100;

    private final FrameStack stack;
    private final Watchdog watchdog;
    private final Metatables metatables;

    Calls(FrameStack stack, Watchdog watchdog, Metatables metatables) {
        this.stack = stack;
        this.watchdog = watchdog;
        this.metatables = metatables;
    }

    /** Has the results of the next outcome go to {@code onResults}, whose own outcome takes their place. */
    public void await(UnaryOperator<Varargs> onResults) {
        stack.push(onResults, null);
    }

    /** The same, and an error goes to {@code onError}. */
    public void await(UnaryOperator<Varargs> onResults, Function<Thrown, Varargs> onError) {
        stack.push(onResults, onError);
    }

    /** The outcome of a call. */
    public Varargs begin(LuaValue function, Varargs arguments) {
        if (function instanceof Closure closure) {
            watchdog.charge(LUA_WORK);
            return enter(closure, arguments);
        }
        if (function instanceof Builtin builtin) {
            watchdog.charge(JAVA_WORK);
            return builtin.apply(arguments);
        }
        if (function instanceof LuaFunction) {
            return callEngine(function, arguments);
        }
        LuaValue handler = metatables.handler(function, LuaValue.CALL);
        if (!handler.isfunction()) {
            throw stack.attemptTo("call", function, null);
        }
        return begin(handler, Values.prepend(function, arguments));
    }

    Varargs begin(LuaValue function, LuaValue first, LuaValue second) {
        return begin(function, LuaValue.varargsOf(first, second));
    }

    /** The outcome of a message handler, which sees the frames of its error as its callers. */
    public Varargs handle(Thrown error, LuaValue handler) {
        stack.push(Varargs::arg1, Thrown::getMessageObject).errorOrigin = error.origin;
        return begin(handler, error.getMessageObject());
    }

    Varargs enter(Closure closure, Varargs arguments) {
        LuaFrame frame = stack.push(closure);
        int parameters = closure.routine.numparams;
        frame.store(0, parameters, arguments);
        if (closure.routine.is_vararg != 0) {
            frame.varargs = arguments.subargs(parameters + 1);
        }
        return ENTERED;
    }

    private Varargs callEngine(LuaValue function, Varargs arguments) {
        try {
            return function instanceof EngineFunction told
                    ? told.invoke(arguments, stack.top instanceof LuaFrame frame && frame.isCallingWithFixedCount())
                    : function.invoke(arguments);
        } finally {
            watchdog.discountEngineTime();
        }
    }
}
