package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.Headroom;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;

/** How many entities, and how much time, one step may still spend. */
public final class Budget {
    private static final double NANOS_PER_MILLISECOND = 1e6;

    private static final int LONGEST_STRIDE = 16;

    /** Landing rows costs a few nanoseconds for each group, so the clock is read after this many. */
    private static final int MOST_ROWS_AT_ONCE = 4096;

    private final LongSupplier nanoClock;
    private long limit;
    private long spent;
    private long actions;
    private long mostActions;
    private long began;
    private double nanos;
    private boolean waits;
    private boolean diskIsSlow;
    private boolean heapIsFull;

    public Budget(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** A budget for work that a step has been charged for already. */
    public static Budget unlimited() {
        Budget budget = new Budget(() -> 0);
        budget.limit = Long.MAX_VALUE;
        budget.waits = true;
        return budget;
    }

    /** A step that waits has no limit in time, since its outcome must not depend on the machine. */
    public void begin(long entities, double millis, boolean waiting, boolean delayed, long actionLimit) {
        diskIsSlow = delayed;
        heapIsFull = false;
        limit = entities;
        waits = waiting;
        nanos = waiting ? 0 : millis * NANOS_PER_MILLISECOND;
        began = nanos == 0 ? 0 : nanoClock.getAsLong();
        mostActions = actionLimit;
        spent = 0;
        actions = 0;
    }

    /** Whether the step waits for the worker, so that a job submitted now ends within the step. */
    public boolean waits() {
        return waits && !diskIsSlow;
    }

    /** Whether a job's result can be taken in this step. */
    public boolean canTake(Future<?> job) {
        return !(diskIsSlow && SlowDisk.holdsBack(job))
                && (job instanceof PreparedRead<?> read ? read.isReady(waits) : waits || job.isDone());
    }

    /** The first thing in a step always fits, so that a group larger than the budget goes alone. */
    public boolean fits(long entities) {
        return spent == 0 || entities <= limit - spent;
    }

    /** Whether the heap has room for more entities. Finding that it has none is slow, so a "no" lasts for the step. */
    public boolean canGrow() {
        heapIsFull = heapIsFull || !Headroom.canGrow();
        return !heapIsFull;
    }

    /** Whether {@link #canGrow} has said no in this step. */
    public boolean isHeapFull() {
        return heapIsFull;
    }

    public void spend(long entities) {
        spent += entities;
        actions++;
    }

    /**
     * How many inert groups may land or leave between checks of the clock and of the other queues. It is a small share
     * of the budget, so that loads and releases still take turns within a step.
     */
    public long stride() {
        return actions == 0 ? 1 : Math.min(LONGEST_STRIDE, 1 + limit / 8);
    }

    public long limit() {
        return limit;
    }

    public long spent() {
        return spent;
    }

    public long actions() {
        return actions;
    }

    public boolean isOverdue() {
        return nanos > 0 && nanoClock.getAsLong() - began >= nanos;
    }

    /** Whether half of the step's time has passed. Paging and generating stop then, to leave time for groups. */
    public boolean isHalfGone() {
        return nanos > 0 && nanoClock.getAsLong() - began >= nanos / 2;
    }

    /** Stops the clock until {@link #resume}, for work that has a budget of its own. */
    public long pause() {
        return nanos == 0 ? 0 : nanoClock.getAsLong();
    }

    public void resume(long pausedAt) {
        began += pause() - pausedAt;
    }

    public boolean isSpent() {
        return spent >= limit;
    }

    public boolean isOpen() {
        return actions == 0 || (spent < limit && actions < mostActions && !isOverdue());
    }

    /** How many rows may land, leave or be activated in one action. Half of the budget leaves the other queues their turn. */
    public int roomForRows() {
        return actions == 0 && isOverdue() ? 1 : (int) Math.min(MOST_ROWS_AT_ONCE, Math.min(limit - spent, limit / 2));
    }
}
