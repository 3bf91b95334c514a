package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.SourceCompiler;
import dev.vicinity.lua.compiler.SyntaxError;
import dev.vicinity.lua.value.Utf8;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;

/** One Lua state, for one thread at a time. */
public final class Machine {
    /** For calls from Java into Lua, and for coroutines that resume one another. */
    static final int MAX_NESTING = 200;

    static {
        // A class that is first used with the stack nearly full fails for good, so those of an error are used now.
        JavaFaults.translate(new StackOverflowError(), new FrameStack().top);
    }

    private final FrameStack stack = new FrameStack();
    private final Watchdog watchdog = new Watchdog(stack);
    private final Metatables metatables = new Metatables();
    private final Calls calls = new Calls(stack, watchdog, metatables);
    private final Operators operators = new Operators(stack, calls, metatables);
    private final Indexing indexing = new Indexing(stack, calls, metatables, watchdog);
    private final Coroutines coroutines = new Coroutines(this, stack);
    private final Finalizers finalizers = new Finalizers(stack, calls);
    private final Interpreter interpreter = new Interpreter(this);
    private final MemoryReserve reserve = new MemoryReserve();
    private final List<Runnable> beforeCollection = new ArrayList<>();

    private int nesting;

    public FrameStack stack() {
        return stack;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    public Metatables metatables() {
        return metatables;
    }

    public Calls calls() {
        return calls;
    }

    public Operators operators() {
        return operators;
    }

    public Indexing indexing() {
        return indexing;
    }

    public Coroutines coroutines() {
        return coroutines;
    }

    public Finalizers finalizers() {
        return finalizers;
    }

    /** Has the host let go of what it need not keep, whenever a script asks for a collection. */
    public void beforeCollection(Runnable release) {
        beforeCollection.add(release);
    }

    /** A full collection, after which weak tables hold only what is in use, and finalizers are due. */
    public void collect() {
        beforeCollection.forEach(Runnable::run);
        for (Frame frame = stack.top; frame != null; frame = frame.caller) {
            if (frame instanceof LuaFrame lua) {
                lua.clearTemporaries();
            }
        }
        System.gc();
        finalizers.awaitCollected();
        watchdog.discountEngineTime();
    }

    /** How many calls from Java are under way. */
    public int nesting() {
        return nesting;
    }

    /** Compiles source text. A syntax error is a {@link Thrown}. */
    public LuaFunction load(LuaString source, String file, LuaValue environment) {
        UpValue[] upvalues = {new UpValue(new LuaValue[] {environment}, 0)};
        try {
            return new Closure(this, SourceCompiler.compile(source, file), upvalues);
        } catch (SyntaxError e) {
            throw new Thrown(Utf8.encode(String.valueOf(e.getMessage())), null).causedBy(e);
        }
    }

    /** A function that ignores its arguments, and whose body gives an outcome in the sense of {@link Calls}. */
    public LuaFunction function(Supplier<Varargs> body) {
        return new Builtin(this) {
            @Override
            protected Varargs apply(Varargs ignored) {
                return body.get();
            }
        };
    }

    /** A call from Java, with a time limit of its own. Throws {@link Thrown} or {@link Stop}. */
    public Varargs run(LuaValue function, Varargs arguments, Duration limit) {
        Watchdog.Clock outer = watchdog.begin(limit);
        try {
            Varargs results = runInline(function, arguments);
            return finalizers.areDue() ? runInline(function(() -> finalizers.runDue(results)), LuaValue.NONE) : results;
        } finally {
            watchdog.resume(outer);
        }
    }

    /** A call from Java under the time limit that is in force. No coroutine can yield across it. */
    public Varargs runInline(LuaValue function, Varargs arguments) {
        if (nesting >= MAX_NESTING) {
            throw stack.error("stack overflow (more than " + MAX_NESTING + " nested callbacks)");
        }
        Frame caller = stack.top;
        int coroutineDepth = coroutines.depth();
        nesting++;
        try {
            return runCatching(function, arguments);
        } finally {
            nesting--;
            coroutines.endDeeperThan(coroutineDepth);
            stack.top = caller;
        }
    }

    /** Turns anything that a script may catch into a {@link Thrown}, and gives it to the frame that catches it. */
    private Varargs runCatching(LuaValue function, Varargs arguments) {
        Frame bottom = stack.push(UnaryOperator.identity(), Thrown::getMessageObject);
        Supplier<Varargs> next = null;
        while (true) {
            try {
                reserve.refill();
                return interpreter.runTo(bottom, next == null ? calls.begin(function, arguments) : next.get());
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (e instanceof OutOfMemoryError) {
                    reserve.release();
                }
                Frame origin = stack.top;
                Frame.Waiting catcher = stack.unwind();
                Thrown error = JavaFaults.translate(e, origin);
                if (catcher.equals(bottom)) {
                    throw error;
                }
                next = () -> Objects.requireNonNull(catcher.onError).apply(error);
            }
        }
    }

    /** To be called before code that may catch "not enough memory", so that there is room for it again. */
    public void reserveMemory() {
        reserve.refill();
    }
}
