package dev.vicinity.internal.thread;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** Waits that an interrupt does not cut short, since the other thread uses what the waiting one would go on to change. */
public final class Uninterrupted {
    public interface Wait<T, E extends Exception> {
        T run() throws E, InterruptedException;
    }

    private Uninterrupted() {}

    /** Runs a wait again after each interrupt, and leaves the thread interrupted if it was. */
    public static <T, E extends Exception> T await(Wait<T, E> wait) throws E {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return wait.run();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Gives up after a minute, since a job may be stuck in the game's own code. */
    public static void awaitEnd(ExecutorService threads) {
        await(() -> threads.awaitTermination(1, TimeUnit.MINUTES));
    }
}
