package dev.vicinity.lua.vm;

import java.time.Duration;
import java.util.function.Supplier;
import org.luaj.vm2.Varargs;

/** Stops Lua that has run past its time limit, or has been halted. It reads the clock only now and then. */
public final class Watchdog {
    private static final int WORK_BETWEEN_CHECKS = 2_000;
    private static final Duration LONGEST_LIMIT = Duration.ofDays(36_500);

    private final FrameStack stack;
    private int workLeft = WORK_BETWEEN_CHECKS;
    private volatile boolean halted;
    private Duration limit = Duration.ZERO;
    private long deadline;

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
        if (!limit.isZero() && System.nanoTime() - deadline > 0) {
            throw new Stop(stack.error("stopped after running for " + Numerals.toText(limit.toNanos() / 1e9) + " s"));
        }
        workLeft = WORK_BETWEEN_CHECKS;
    }

    /** Runs with a limit of its own. If it runs past that, the call around it is not blamed for the time. */
    Varargs within(Duration ownLimit, Supplier<Varargs> action) {
        Duration outerLimit = limit;
        long start = System.nanoTime();
        long outerDeadline = deadline;
        limit = ownLimit.compareTo(LONGEST_LIMIT) > 0 ? Duration.ZERO : ownLimit;
        deadline = start + limit.toNanos();
        try {
            return action.get();
        } finally {
            if (!outerLimit.isZero()) {
                long now = System.nanoTime();
                // One whose caller was overdue already earns it no more time.
                boolean blamed = !limit.isZero() && now - deadline > 0 && start - outerDeadline < 0;
                deadline = outerDeadline + (blamed ? now - start : 0);
                if (now - deadline > 0) {
                    workLeft = 0;
                }
            }
            limit = outerLimit;
        }
    }

    public void halt() {
        halted = true;
        workLeft = 0;
    }

    public boolean isHalted() {
        return halted;
    }
}
