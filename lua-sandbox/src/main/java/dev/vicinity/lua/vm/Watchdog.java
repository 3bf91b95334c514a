package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Numerals;
import java.time.Duration;

/** Stops Lua that has run past its time limit, or has been halted. It reads the clock only now and then. */
public final class Watchdog {
    record Clock(long limit, long deadline, long lastReading, int callsUntilTimed) {}

    private static final int WORK_BETWEEN_CHECKS = 2_000;
    private static final long LONGEST_LIMIT_SECONDS = Duration.ofDays(36_500).toSeconds();

    /** So much of a call to the engine is no waiting, and counts in full. */
    private static final long QUICK_CALL_NANOS = 10_000;

    /** Of the rest, one part in so many counts, so that an endless loop of such calls still ends. */
    private static final int ENGINE_TIME_DIVISOR = 10;

    /** However slow they are, about so many calls to the engine fit in the limit. */
    private static final int SLOWEST_CALLS = 20;

    /** The clock starts after so many calls to the engine, or at the first check. Most hooks end without reading it. */
    private static final int UNTIMED_ENGINE_CALLS = 4;

    private final FrameStack stack;
    private int workLeft = WORK_BETWEEN_CHECKS;
    private volatile boolean halted;

    /** In nanoseconds. 0 is none. */
    private long limit;

    /** How many more calls to the engine start the clock. 0 once it runs. */
    private int callsUntilTimed;

    private long deadline;
    private long lastReading;

    Watchdog(FrameStack stack) {
        this.stack = stack;
    }

    /** Counts work, in units of about one instruction. Every loop whose length a script chooses calls this. */
    public void charge(int work) {
        workLeft -= work;
        if (workLeft < 0) {
            check();
        }
    }

    /** Reads the clock now. */
    public void check() {
        workLeft = 0;
        if (halted) {
            throw new Stop(null);
        }
        lastReading = System.nanoTime();
        if (callsUntilTimed > 0) {
            startClock();
        }
        if (limit != 0 && lastReading - deadline > 0) {
            throw new Stop(stack.error("stopped after running for " + Numerals.toText(limit / 1e9) + " s"));
        }
        workLeft = WORK_BETWEEN_CHECKS;
    }

    /** For the end of a stretch in the engine, which began at most a few instructions after the clock was last read. */
    public void discountEngineTime() {
        if (limit == 0) {
            return;
        }
        if (callsUntilTimed > 0) {
            if (--callsUntilTimed == 0) {
                startClock();
            }
            return;
        }
        long now = System.nanoTime();
        long waited = now - lastReading - QUICK_CALL_NANOS;
        lastReading = now;
        if (waited > 0) {
            deadline += waited - Math.min(waited / ENGINE_TIME_DIVISOR, limit / SLOWEST_CALLS);
        }
        if (now - deadline > 0) {
            workLeft = 0;
        }
    }

    /** Gives a call a limit of its own. Returns the clock of the call around it, to which that time is the engine's. */
    Clock begin(Duration ownLimit) {
        Clock outer = new Clock(limit, deadline, lastReading, callsUntilTimed);
        limit = ownLimit.toSeconds() > LONGEST_LIMIT_SECONDS ? 0 : ownLimit.toNanos();
        callsUntilTimed = UNTIMED_ENGINE_CALLS;
        return outer;
    }

    void resume(Clock outer) {
        limit = outer.limit;
        deadline = outer.deadline;
        lastReading = outer.lastReading;
        callsUntilTimed = outer.callsUntilTimed;
    }

    private void startClock() {
        callsUntilTimed = 0;
        lastReading = System.nanoTime();
        deadline = lastReading + limit;
    }

    public void halt() {
        halted = true;
        workLeft = 0;
    }

    public boolean isHalted() {
        return halted;
    }
}
