package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.store.Backoff;
import org.jspecify.annotations.Nullable;

/** A read that failed, and when it is tried again. */
public final class ReadFault {
    public final Backoff backoff;
    final String cause;

    /** If memory ran out, how many uses of art had ended by then, since one more may have made room. Otherwise -1. */
    public long artUsesEnded = -1;

    /** True until the retry is due. */
    public boolean waiting = true;

    public ReadFault(@Nullable ReadFault previous, double now, String cause) {
        this.cause = cause;
        backoff = Backoff.after(previous == null ? null : previous.backoff, now);
    }

    public static boolean isWaiting(@Nullable ReadFault fault) {
        return fault != null && fault.waiting;
    }
}
