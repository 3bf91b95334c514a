package dev.vicinity.internal.callback;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Runs the game's code so that its errors cost nothing else, and knows whether any is running. */
public final class Callbacks {
    private static final int MOST_MESSAGES_REMEMBERED = 1000;

    private final Map<String, Long> timesSeen = new HashMap<>();
    private int depth;

    /** Logs what the callback throws. {@code what} names the callback. */
    public void run(String what, Runnable callback) {
        try {
            enclose(callback);
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            report(Objects.requireNonNullElse(e.getMessage(), e.toString()) + " (in " + what + ")", e);
        }
    }

    /** Lets what the callback throws pass. */
    public void enclose(Runnable callback) {
        depth++;
        try {
            callback.run();
        } finally {
            depth--;
        }
    }

    public void refuseInside() {
        if (depth > 0) {
            throw new IllegalStateException("cannot be called from a callback");
        }
    }

    /** An error in every frame would bury all else, so a repeat is logged only the 10th, 100th, ... time. */
    private void report(String message, Throwable cause) {
        if (timesSeen.size() > MOST_MESSAGES_REMEMBERED) {
            timesSeen.clear();
        }
        long times = timesSeen.merge(message, 1L, Long::sum);
        if (Math.log10((double) times) % 1 == 0) {
            Log.error(times == 1 ? message : message + ", " + times + " times so far", cause);
        }
    }
}
