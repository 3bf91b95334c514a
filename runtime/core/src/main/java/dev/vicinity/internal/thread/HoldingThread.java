package dev.vicinity.internal.thread;

import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/** The one thread that may use a world. */
public final class HoldingThread {
    /** Null while any thread may. It is not volatile, since each field access reads it, and a hand-over needs a barrier of its own. */
    private @Nullable Thread thread = Thread.currentThread();

    private boolean anyFrameRun;

    /** Refuses a call from any other thread, unless the holder has ended. */
    public void check() {
        Thread holder = thread;
        if (holder != Thread.currentThread() && holder != null) {
            takeFrom(holder);
        }
    }

    /** The thread that runs the first frame takes the world from the one that has made it. */
    public void checkForFrame() {
        if (!anyFrameRun || thread == null) {
            anyFrameRun = true;
            take();
        }
        check();
    }

    public boolean isHeldHere() {
        return thread == Thread.currentThread();
    }

    public void take() {
        thread = Thread.currentThread();
    }

    /** Lets any thread use the world until its next frame. */
    public void release() {
        thread = null;
    }

    /** Has the calling thread hold the world for the length of some work. */
    public void borrow(Runnable work) {
        Thread before = thread;
        take();
        try {
            work.run();
        } finally {
            thread = before;
        }
    }

    private void takeFrom(Thread holder) {
        if (holder.isAlive()) {
            throw new IllegalStateException(
                    "the thread " + Values.describe(Thread.currentThread().getName())
                            + " does not hold this world: " + Values.describe(holder.getName())
                            + " does. Make the call there, as with Application.enqueue, or hand the world over with takeOver()");
        }
        take();
    }
}
