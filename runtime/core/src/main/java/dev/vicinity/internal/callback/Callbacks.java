package dev.vicinity.internal.callback;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjDoubleConsumer;

/** Runs the game's code so that its errors cost nothing else, and knows whether any is running. */
public final class Callbacks {
    private static final int MOST_MESSAGES_REMEMBERED = 1000;

    private final Map<String, Long> timesSeen = new HashMap<>();
    private int depth;

    /** Logs what the callback throws. {@code what} names the callback. */
    public void run(String what, Runnable callback) {
        try {
            enclose(callback);
        } catch (Exception | AssertionError | VirtualMachineError | LinkageError e) {
            report(what, e);
        }
    }

    /** The same for a callback of every frame, with nothing allocated. */
    public <T> void run(String what, ObjDoubleConsumer<T> callback, T target, double dt) {
        depth++;
        try {
            callback.accept(target, dt);
        } catch (Exception | AssertionError | VirtualMachineError | LinkageError e) {
            report(what, e);
        } finally {
            depth--;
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
    private void report(String what, Throwable cause) {
        String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString()) + " (in " + what + ")";
        if (timesSeen.size() > MOST_MESSAGES_REMEMBERED) {
            timesSeen.clear();
        }
        long times = timesSeen.merge(message, 1L, Long::sum);
        if (Math.log10((double) times) % 1 == 0) {
            Log.error(times == 1 ? message : message + ", " + times + " times so far", cause);
        }
    }
}
