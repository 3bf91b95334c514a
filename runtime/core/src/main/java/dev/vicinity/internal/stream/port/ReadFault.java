package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.store.Backoff;
import org.jspecify.annotations.Nullable;

/** A read that failed, and when it is tried again. */
public final class ReadFault {
    private final Backoff backoff;
    public final String cause;

    /** If memory ran out, how many uses of art had ended by then, since one more may have made room. Otherwise -1. */
    private final long artUsesEnded;

    /** True until the retry is due. */
    private boolean waiting = true;

    public ReadFault(@Nullable ReadFault previous, double now, String cause, long artUsesEnded) {
        this.artUsesEnded = artUsesEnded;
        this.cause = cause;
        backoff = Backoff.after(previous == null ? null : previous.backoff, now);
    }

    public static boolean isWaiting(@Nullable ReadFault fault) {
        return fault != null && fault.waiting;
    }

    /** Whether memory was the cause, and art has gone since. */
    public boolean mayHaveRoom(long artUsesEndedNow) {
        return waiting && artUsesEnded >= 0 && artUsesEnded != artUsesEndedNow;
    }

    public void endWaitIfDue(double now, long artUsesEndedNow) {
        waiting &= now < backoff.dueAt() && !mayHaveRoom(artUsesEndedNow);
    }
}
