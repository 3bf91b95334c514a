package dev.vicinity.lua.vm;

import java.util.Objects;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Switches between the coroutines of one machine, by changing which frame is on top. */
public final class Coroutines {
    private final Machine machine;
    private final FrameStack stack;
    private Coroutine running;
    private int depth;

    Coroutines(Machine machine, FrameStack stack) {
        this.machine = machine;
        this.stack = stack;
        running = new Coroutine(LuaValue.NIL, stack.top);
        running.status = Coroutine.Status.RUNNING;
    }

    public Coroutine create(LuaValue body) {
        return new Coroutine(body, new Frame.Waiting(null, 0, this::end, this::fail));
    }

    public Coroutine running() {
        return running;
    }

    /** How many coroutines are resuming one another. 0 outside any. */
    public int depth() {
        return depth;
    }

    /** An outcome (see {@link Calls}) whose results are what the coroutine yields or returns. */
    public Varargs resume(Coroutine coroutine, Varargs arguments) {
        if (coroutine.status != Coroutine.Status.SUSPENDED) {
            String state = coroutine.status == Coroutine.Status.DEAD ? "dead" : "non-suspended";
            throw stack.error(LuaValue.valueOf("cannot resume " + state + " coroutine"), 0);
        }
        if (depth >= Machine.MAX_NESTING) {
            throw stack.error("stack overflow (more than " + Machine.MAX_NESTING + " nested coroutines)");
        }
        coroutine.nesting = machine.nesting();
        coroutine.status = Coroutine.Status.RUNNING;
        coroutine.resumer = running;
        coroutine.base.caller = stack.top;
        running.status = Coroutine.Status.NORMAL;
        running.top = stack.top;
        running = coroutine;
        stack.top = coroutine.top;
        depth++;
        LuaValue body = coroutine.body;
        coroutine.body = null;
        return body == null ? arguments : machine.calls().begin(body, arguments);
    }

    /** An outcome whose results are what the next resume passes. */
    public Varargs suspend(Varargs results) {
        if (depth == 0) {
            throw stack.error("attempt to yield from outside a coroutine");
        }
        if (running.nesting != machine.nesting()) {
            throw stack.error("attempt to yield across a callback from the engine");
        }
        if (stack.top instanceof LuaFrame frame) {
            frame.clearTemporaries();
        }
        leave(Coroutine.Status.SUSPENDED, stack.top);
        return results;
    }

    private Varargs end(Varargs results) {
        leave(Coroutine.Status.DEAD, running.base);
        return results;
    }

    private Varargs fail(Thrown error) {
        leave(Coroutine.Status.DEAD, Objects.requireNonNullElse(error.origin, running.base));
        throw error;
    }

    /** Ends those that were running when a script was stopped. */
    void endDeeperThan(int outerDepth) {
        while (depth > outerDepth) {
            leave(Coroutine.Status.DEAD, running.base);
        }
    }

    private void leave(Coroutine.Status status, Frame innermost) {
        Coroutine left = running;
        running = Objects.requireNonNull(left.resumer);
        running.status = Coroutine.Status.RUNNING;
        stack.top = running.top;
        running.top = running.base;
        left.status = status;
        left.top = innermost;
        left.resumer = null;
        left.base.caller = null;
        depth--;
    }
}
