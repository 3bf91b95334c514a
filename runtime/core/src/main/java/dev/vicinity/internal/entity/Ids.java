package dev.vicinity.internal.entity;

import java.util.function.LongSupplier;

/**
 * Hands out ids, which fit a double's 53 bits. Those made at run time lie under 2^44 and proxies' under 2^45; all above
 * is free for ids that must outlive a run.
 */
public final class Ids {
    private static final long FIRST_PROXY = 1L << 44;

    private long next = 1;
    private long nextProxy = FIRST_PROXY;

    /** The first of a run of fresh ids. */
    public long take(long count) {
        next += count;
        return next - count;
    }

    public long takeForProxy(long count) {
        nextProxy += count;
        return nextProxy - count;
    }

    public static LongSupplier from(long first) {
        long[] next = {first};
        return () -> next[0]++;
    }

    boolean wasTaken(long id) {
        return id >= 1 && id < next;
    }

    boolean wasTakenForProxy(long id) {
        return id >= FIRST_PROXY && id < nextProxy;
    }
}
