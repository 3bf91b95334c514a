package dev.vicinity.internal.entity;

import java.util.function.LongSupplier;

/**
 * Hands out ids, which fit a double's 53 bits. Those made at run time lie under 2^44 and proxies' under 2^45; all above
 * is for ids that outlive a run: baked ones lie under 2^46, and the rest is free.
 */
public final class Ids {
    private static final long FIRST_PROXY = 1L << 44;

    /** A save that claims more would leave the run that restores it too few. */
    public static final long MOST_OF_A_SAVE = FIRST_PROXY / 2;

    public static final long FIRST_BAKED = 1L << 45;
    public static final long END_OF_BAKED = 1L << 46;

    private static final long FIRST_GENERATED = 1L << 50;

    /** How much of a hash a generated id keeps. */
    public static final int GENERATED_BITS = 51;

    private static final long GENERATED = 1L << GENERATED_BITS;

    private long next = 1;
    private long end = FIRST_PROXY;
    private long nextBaked = FIRST_BAKED;
    private long nextProxy = FIRST_PROXY;

    /** The first of a run of fresh ids. */
    public long take(long count) {
        if (count > end - next) {
            throw new IllegalStateException("no ids are left for " + count + " more entities in this frame");
        }
        next += count;
        return next - count;
    }

    /** Hands out ids from a range, so that they are none of another process's. */
    public void takeFrom(long first, long endOfRange) {
        next = first;
        end = endOfRange;
    }

    public long left() {
        return end - next;
    }

    public long takeForProxy(long count) {
        nextProxy += count;
        return nextProxy - count;
    }

    public static boolean isOfRun(long id) {
        return id < FIRST_PROXY;
    }

    public static boolean isBaked(long id) {
        return id >= FIRST_BAKED && id < END_OF_BAKED;
    }

    /** Where a hash puts the first of a cell's generated ids. Two cells' runs of a hundred meet once in 10^13 pairs. */
    public static long generated(long hash) {
        return FIRST_GENERATED + Math.floorMod(hash, GENERATED);
    }

    /** An id that no entity ever has, and that is as good as never the same for two others. */
    public static long ofNothing(long id) {
        return END_OF_BAKED + Math.floorMod(id, FIRST_GENERATED - END_OF_BAKED);
    }

    public static boolean isGenerated(long id) {
        return id >= FIRST_GENERATED && id < 2 * GENERATED;
    }

    /** Whether it means the same entity in every run. */
    public static boolean isLasting(long id) {
        return isBaked(id) || isGenerated(id);
    }

    /** Ids under this one came from a file, and are not handed out. */
    public void reserveBelow(long id) {
        if (isOfRun(id)) {
            next = Math.max(next, id);
            end = next > end ? FIRST_PROXY : end;
        } else {
            nextBaked = Math.max(nextBaked, id);
        }
    }

    /** The first baked id that nothing in the store uses. */
    public long nextBaked() {
        return nextBaked;
    }

    public void forgetBaked() {
        nextBaked = FIRST_BAKED;
    }

    public static LongSupplier from(long first) {
        long[] next = {first};
        return () -> next[0]++;
    }

    boolean wasTaken(long id) {
        return (id >= 1 && id < next) || (id >= FIRST_BAKED && id < nextBaked) || isGenerated(id);
    }

    static boolean isOfProxy(long id) {
        return id >= FIRST_PROXY && id < FIRST_BAKED;
    }

    boolean wasTakenForProxy(long id) {
        return id >= FIRST_PROXY && id < nextProxy;
    }
}
