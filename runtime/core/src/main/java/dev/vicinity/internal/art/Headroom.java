package dev.vicinity.internal.art;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;

/**
 * Makes the heap run out at a check, where nothing is half done. A check holds some memory back through a soft reference, which
 * Java clears rather than fail an allocation, so the work that follows cannot fail while it needs less than that.
 */
@SuppressWarnings("ReachabilityFenceUsage") // After a failed allocation nothing need be held.
public final class Headroom {
    private static final int PIECE_BYTES = 64 << 10;

    /** Enough to release a group, and so to get memory back. */
    private static final Headroom FOR_ANY_WORK = new Headroom(1 << 20);

    private static final Headroom FOR_GROWTH =
            new Headroom(Math.min(Runtime.getRuntime().maxMemory() / 64, 4 << 20));

    private final long bytes;
    private volatile SoftReference<byte[][]> held = new SoftReference<>(null);

    private Headroom(long bytes) {
        this.bytes = bytes;
    }

    /** Throws {@link OutOfMemoryError} unless there is room for work that needs that many bytes, and a little more. */
    public static void check(long needed) {
        byte[][] reserve = FOR_ANY_WORK.refill();
        Runtime java = Runtime.getRuntime();
        // Garbage counts as used, so where room seems short only trying tells.
        if (needed > PIECE_BYTES && java.maxMemory() - java.totalMemory() + java.freeMemory() < 2 * needed) {
            Reference.reachabilityFence(allocate(needed));
        }
        Reference.reachabilityFence(reserve);
    }

    /** The same for work that keeps what it takes, which must leave room for the work that frees memory. */
    public static void checkToGrow(long needed) {
        byte[][] reserve = FOR_GROWTH.refill();
        check(needed);
        Reference.reachabilityFence(reserve);
    }

    /** The same before a change that cannot stop halfway. A collector cannot hand out all that is free, so only a wide margin spares the trial. */
    public static void checkByTrial(long needed) {
        Runtime java = Runtime.getRuntime();
        if (java.maxMemory() / 2 - java.totalMemory() + java.freeMemory() <= 2 * needed) {
            Reference.reachabilityFence(allocate(needed + PIECE_BYTES));
        }
    }

    /** Whether {@link #checkToGrow} passes. A no has cost a full collection. */
    public static boolean canGrow() {
        try {
            checkToGrow(0);
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    private byte[][] refill() {
        byte[][] pieces = held.get();
        if (pieces == null) {
            pieces = allocate(bytes);
            held = new SoftReference<>(pieces);
        }
        return pieces;
    }

    private static byte[][] allocate(long bytes) {
        return new byte[(int) (bytes / PIECE_BYTES)][PIECE_BYTES];
    }
}
