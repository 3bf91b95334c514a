package dev.vicinity.internal.callback;

import java.util.Objects;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

/** Runs the game's code so that its errors cost nothing else, and knows whether any is running. */
public final class Callbacks {
    public final WorldErrors errors = new WorldErrors();

    private int depth;
    private int depthWithoutChanges;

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

    /** As {@link #run}, for a callback that runs while the entities are being changed, and so may change none. */
    public void runWithoutChanges(Supplier<String> what, Runnable callback) {
        depthWithoutChanges++;
        try {
            enclose(callback);
        } catch (Exception | AssertionError | VirtualMachineError | LinkageError e) {
            report(what.get(), e);
        } finally {
            depthWithoutChanges--;
        }
    }

    public void refuseChangesIfBarred() {
        if (depthWithoutChanges > 0) {
            throw new IllegalStateException("no entity can be changed from a presenter's step, but for its update");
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

    /** For a caller that has caught what the game's code threw. */
    public void report(String what, Throwable cause) {
        // The listeners are the game's code too, and may no more start a frame than a callback may.
        depth++;
        try {
            errors.report(
                    Objects.requireNonNullElse(cause.getMessage(), cause.toString()) + " (in " + what + ")", cause);
        } finally {
            depth--;
        }
    }
}
