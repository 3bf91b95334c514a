package dev.vicinity.lua.vm;

import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Switches between the coroutines of one machine, and ends the threads of those that can never be resumed. */
public final class Coroutines {
    private static final int MAX_UNFINISHED = 10_000;
    private static final int STARTS_BETWEEN_COLLECTIONS = 1_000;

    private final Machine machine;
    private final FrameStack stack;
    private final ReferenceQueue<Coroutine> abandoned = new ReferenceQueue<>();
    private final Set<Fiber> unfinished = new HashSet<>();
    private final Coroutine main = new Coroutine(LuaValue.NIL, abandoned);
    private Coroutine running = main;
    private int depth;
    private int collectAt = STARTS_BETWEEN_COLLECTIONS;

    Coroutines(Machine machine, FrameStack stack) {
        this.machine = machine;
        this.stack = stack;
        main.fiber.status = Fiber.Status.RUNNING;
    }

    public Coroutine create(LuaValue body) {
        return new Coroutine(body, abandoned);
    }

    public Coroutine running() {
        return running;
    }

    public boolean inCoroutine() {
        return depth > 0;
    }

    /** What it yields or returns. Its error, or the reason why it cannot be resumed, is a {@link Thrown}. */
    public Varargs resume(Coroutine coroutine, Varargs arguments) {
        Fiber fiber = coroutine.fiber;
        if (fiber.status != Fiber.Status.SUSPENDED) {
            String state = fiber.status == Fiber.Status.DEAD ? "dead" : "non-suspended";
            throw stack.error(LuaValue.valueOf("cannot resume " + state + " coroutine"), 0);
        }
        if (depth >= Machine.MAX_NESTING) {
            throw stack.error("stack overflow (more than " + Machine.MAX_NESTING + " nested coroutines)");
        }
        Fiber.requireStack();
        if (!unfinished.contains(fiber)) {
            start(fiber);
        }
        Coroutine resumer = running;
        resumer.fiber.status = Fiber.Status.NORMAL;
        running = coroutine;
        depth++;
        try {
            fiber.values = Machine.copyOf(arguments);
            switchTo(fiber);
        } finally {
            depth--;
            running = resumer;
            resumer.fiber.status = Fiber.Status.RUNNING;
        }
        return outcome(fiber);
    }

    private static Varargs outcome(Fiber fiber) {
        if (fiber.failure instanceof Error error) {
            throw error;
        }
        if (fiber.failure instanceof Thrown thrown && thrown.origin != null) {
            fiber.top = thrown.origin;
        }
        if (fiber.failure instanceof RuntimeException exception) {
            throw exception;
        }
        Varargs values = fiber.values;
        fiber.values = LuaValue.NONE;
        return values;
    }

    /** Returns what the next resume passes. */
    public Varargs suspend(Varargs results) {
        if (!inCoroutine()) {
            throw stack.error("attempt to yield from outside a coroutine");
        }
        Fiber fiber = running.fiber;
        if (fiber.nesting != machine.nesting()) {
            throw stack.error("attempt to yield across a callback from the engine");
        }
        Fiber.requireStack();
        fiber.values = Machine.copyOf(results);
        fiber.suspend();
        return fiber.values;
    }

    private void start(Fiber fiber) {
        endAbandoned();
        if (unfinished.size() >= collectAt) {
            // Threads use little heap, so they can run out long before a collection would come by itself.
            collect();
            collectAt = Math.min(MAX_UNFINISHED, 2 * unfinished.size() + STARTS_BETWEEN_COLLECTIONS);
        }
        if (unfinished.size() >= MAX_UNFINISHED) {
            throw stack.error("more than " + MAX_UNFINISHED + " unfinished coroutines");
        }
        fiber.start(machine);
        unfinished.add(fiber);
    }

    private void switchTo(Fiber fiber) {
        Frame top = stack.top;
        Frame faulted = stack.faulted;
        Frame unwoundTo = stack.unwoundTo;
        Frame handled = stack.handled;
        fiber.base.caller = top;
        fiber.nesting = machine.nesting();
        fiber.status = Fiber.Status.RUNNING;
        stack.top = fiber.top;
        stack.faulted = null;
        stack.handled = null;
        fiber.proceed();
        fiber.top = stack.top;
        fiber.base.caller = null;
        stack.top = top;
        stack.faulted = faulted;
        stack.unwoundTo = unwoundTo;
        stack.handled = handled;
        if (fiber.status == Fiber.Status.DEAD) {
            unfinished.remove(fiber);
        }
    }

    /** Runs the garbage collector, and ends the coroutines that it finds abandoned. */
    void collect() {
        System.gc();
        List.copyOf(unfinished).stream().filter(fiber -> fiber.refersTo(null)).forEach(this::end);
    }

    void endAbandoned() {
        while (abandoned.poll() instanceof Fiber fiber) {
            end(fiber);
        }
    }

    public void endSuspended() {
        List.copyOf(unfinished).forEach(this::end);
    }

    private void end(Fiber fiber) {
        if (fiber.status == Fiber.Status.SUSPENDED && unfinished.contains(fiber)) {
            fiber.markEnding();
            switchTo(fiber);
        }
    }
}
