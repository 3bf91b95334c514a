package dev.vicinity.internal.schedule;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Finds out whether there is memory for a change that could not be undone halfway. */
final class Headroom {
    private static final int PIECE = 1 << 16;

    /** For what any such change needs, however small. */
    private static final long LEAST = 1 << 19;

    /** For the lists of them that emptying the store makes. */
    private static final int BYTES_FOR_EACH_STANDING = 64;

    private Headroom() {}

    /** Throws an {@link OutOfMemoryError} now, unless the store can be emptied and so many bytes be used besides. */
    static void require(Parts parts, long bytes) {
        long needed = LEAST + bytes + BYTES_FOR_EACH_STANDING * parts.ledger().standing.entities;
        Runtime java = Runtime.getRuntime();
        long free = java.maxMemory() - (java.totalMemory() - java.freeMemory());
        // A collector cannot hand out all that is free, so only a wide margin spares the trial.
        if (free > 2 * needed + java.maxMemory() / 2) {
            return;
        }
        List<byte[]> trial = new ArrayList<>();
        for (long got = 0; got < needed; got += PIECE) {
            trial.add(new byte[PIECE]);
        }
        Reference.reachabilityFence(trial);
    }
}
