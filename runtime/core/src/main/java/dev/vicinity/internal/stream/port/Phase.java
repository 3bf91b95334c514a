package dev.vicinity.internal.stream.port;

/** One part of a frame or of a streaming step. {@code C} is the context that the parts share. */
public interface Phase<C> {
    void run(C context);

    /** Whether running again would do more. A flush goes on until no phase has work. */
    default boolean hasWork() {
        return false;
    }

    /** What the phase adds to the stats {@code pending} and {@code failed}. */
    default long pending() {
        return 0;
    }

    default long failed() {
        return 0;
    }
}
