package dev.vicinity.lua.vm;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The thread under a coroutine. It and its resumer take turns, so they share their fields without locks. */
final class Fiber extends WeakReference<Coroutine> {
    private static final long STACK_BYTES = 32L << 20;
    private static final int HANDOVER_FRAMES = 400;

    enum Status {
        SUSPENDED,
        RUNNING,
        NORMAL,
        DEAD
    }

    /** Its caller is whichever frame is resuming the coroutine. */
    final Frame base = new Frame(null, null, 0);

    Frame top = base;
    Status status = Status.SUSPENDED;

    /** The machine's nesting when it was resumed: it can yield only from that same call. */
    int nesting;

    /** What is being handed over, in either direction. */
    Varargs values = LuaValue.NONE;

    @Nullable
    Throwable failure;

    private final Semaphore ownTurn = new Semaphore(0);
    private final Semaphore resumersTurn = new Semaphore(0);
    private LuaValue body;
    private boolean ending;

    Fiber(Coroutine coroutine, LuaValue body, ReferenceQueue<Coroutine> abandoned) {
        super(coroutine, abandoned);
        this.body = body;
    }

    /** Overflows the Java stack now if need be, and not in mid-handover, which would leave both threads running. */
    static void requireStack() {
        descend(HANDOVER_FRAMES);
    }

    private static void descend(int frames) {
        if (frames > 0) {
            descend(frames - 1);
        }
    }

    void start(Machine machine) {
        Thread thread = new Thread(null, () -> run(machine), "lua-coroutine", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    private void run(Machine machine) {
        try {
            awaitTurn();
            values = machine.protect(body, values);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            body = LuaValue.NIL;
            status = Status.DEAD;
            resumersTurn.release();
        }
    }

    /** On the resumer's thread: lets the coroutine run until it yields or ends. */
    void proceed() {
        ownTurn.release();
        resumersTurn.acquireUninterruptibly();
    }

    /** On the coroutine's thread. */
    void suspend() {
        status = Status.SUSPENDED;
        resumersTurn.release();
        awaitTurn();
    }

    /** Makes its next turn unwind it. */
    void markEnding() {
        ending = true;
    }

    private void awaitTurn() {
        ownTurn.acquireUninterruptibly();
        if (ending) {
            throw new Stop(null);
        }
    }
}
