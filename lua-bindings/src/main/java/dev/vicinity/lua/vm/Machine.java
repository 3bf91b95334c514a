package dev.vicinity.lua.vm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.jse.JseMathLib;

/** One Lua state. Only one thread is ever inside it, though a coroutine's is not the one that made the call. */
public final class Machine {
    /** For calls from Java into Lua, and for coroutines that resume one another. */
    static final int MAX_NESTING = 200;

    static {
        // Until one of these has been made, LuaJ's ^ operator is a rough approximation.
        var unused = new JseMathLib();
        // A class that is first used with the stack nearly full fails for good, so those of an error are used now.
        JavaFaults.translate(new StackOverflowError(), new Frame(null, null, 0));
    }

    private final FrameStack stack = new FrameStack();
    private final Watchdog watchdog = new Watchdog(stack);
    private final Operators operators = new Operators(stack);
    private final Coroutines coroutines = new Coroutines(this, stack);

    /** A closure finds the hooks through this. Scripts never see it: their globals are a plain table. */
    private final Globals hookHolder = new Globals();

    private final MemoryReserve reserve = new MemoryReserve();

    private final List<Runnable> beforeCollection = new ArrayList<>();

    private int nesting;

    public Machine() {
        hookHolder.debuglib = new Hooks(stack, watchdog, operators);
    }

    public FrameStack stack() {
        return stack;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    public Operators operators() {
        return operators;
    }

    public Coroutines coroutines() {
        return coroutines;
    }

    /** Has the host let go of what it need not keep, whenever a script asks for a collection. */
    public void beforeCollection(Runnable release) {
        beforeCollection.add(release);
    }

    /** A full collection, after which weak tables hold only what is in use. */
    public void collect() {
        beforeCollection.forEach(Runnable::run);
        for (Frame frame = stack.top; frame != null; frame = frame.caller) {
            frame.clearTemporaries();
        }
        coroutines.collect();
    }

    /** How many calls from Java are under way. */
    public int nesting() {
        return nesting;
    }

    /** Compiles source text. A syntax error is a {@link Thrown}. */
    public LuaFunction load(LuaString source, String file, LuaValue environment) {
        LuaClosure closure = new LuaClosure(SourceCompiler.compile(source, file), hookHolder);
        closure.upValues[0].setValue(environment);
        return closure;
    }

    /** A call from Java, with a time limit of its own. Throws {@link Thrown} or {@link Stop}. */
    public Varargs run(LuaValue function, Varargs arguments, Duration limit) {
        return watchdog.within(limit, () -> runInline(function, arguments));
    }

    /** A call from Java under the time limit that is in force. */
    public Varargs runInline(LuaValue function, Varargs arguments) {
        if (nesting >= MAX_NESTING) {
            throw stack.error("stack overflow (more than " + MAX_NESTING + " nested callbacks)");
        }
        if (nesting == 0) {
            coroutines.endAbandoned();
        }
        Frame outerHandled = stack.handled;
        stack.handled = null;
        nesting++;
        try {
            return protect(function, arguments);
        } finally {
            nesting--;
            stack.handled = outerHandled;
        }
    }

    /** Calls a function, and turns anything that a script may catch into a {@link Thrown}. */
    public Varargs protect(LuaValue function, Varargs arguments) {
        Frame caller = stack.top;
        Frame outerFaulted = stack.faulted;
        Frame outerUnwoundTo = stack.unwoundTo;
        Frame boundary = stack.push(null);
        try {
            reserve.refill();
            if (!operators.isCallable(function)) {
                throw stack.error("attempt to call a " + function.typename() + " value");
            }
            return function.invoke(arguments);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            if (e instanceof OutOfMemoryError) {
                reserve.release();
            }
            Frame faulted = stack.faulted;
            throw JavaFaults.translate(e, faulted == null || faulted == outerFaulted ? boundary : faulted);
        } finally {
            stack.top = caller;
            stack.faulted = outerFaulted;
            stack.unwoundTo = outerUnwoundTo;
        }
    }

    /** Runs the message handler of {@code xpcall}, which sees the traceback of the error. */
    public LuaValue handle(Thrown error, LuaValue handler) {
        Frame outer = stack.handled;
        stack.handled = error.origin;
        try {
            return protect(handler, error.getMessageObject()).arg1();
        } catch (Thrown inHandler) {
            return inHandler.getMessageObject();
        } finally {
            stack.handled = outer;
        }
    }

    /** Arguments are often a view of the caller's registers, so they have to be copied to be kept. */
    static Varargs copyOf(Varargs values) {
        LuaValue[] copy = new LuaValue[values.narg()];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = values.arg(i + 1);
        }
        return LuaValue.varargsOf(copy);
    }
}
