package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.ScriptFailure;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A script's function that the engine calls. One that runs out of time is never called again. */
public final class Callback {
    private final Context context;
    private final LuaValue function;
    private boolean cancelled;

    public Callback(Context context, LuaValue function) {
        this.context = context;
        this.function = Read.function(function);
    }

    /** What a script calls to end a subscription. It may be kept in any table, and called with a colon. */
    public static LuaValue canceller(Runnable cancel) {
        return Call.function("cancel", 0, LuaValue::istable, call -> {
            cancel.run();
            return LuaValue.NONE;
        });
    }

    /** Throws what the function throws, for the engine to log. */
    public void call(Varargs arguments) {
        if (!cancelled) {
            ask(arguments);
        }
    }

    /** The same for a function whose result matters, and for which there is none once it has been stopped. */
    public LuaValue ask(Varargs arguments) {
        return askAll(arguments).arg1();
    }

    /** The same with all its results. */
    public Varargs askAll(Varargs arguments) {
        if (cancelled) {
            throw new IllegalStateException("it ran for too long, and is not called again");
        }
        // One that is subscribed as it is has not asked for the event.
        Varargs wanted = function instanceof Call.Bound bound && bound.takes == 0 ? LuaValue.NONE : arguments;
        try {
            return context.sandbox.call(function, wanted, context.callbackLimit);
        } catch (ScriptFailure e) {
            cancelled = e.timedOut();
            throw e;
        }
    }
}
