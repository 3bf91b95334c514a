package dev.vicinity.network.internal.peer;

/** How much more of something may be used. It fills up at a steady rate to a limit, and may be overdrawn. Times are in seconds. */
public final class Allowance {
    private final double aSecond;
    private final double atOnce;
    private double left;
    private double filledAt = Double.NaN;

    public Allowance(double aSecond, double atOnce) {
        this.aSecond = aSecond;
        this.atOnce = atOnce;
        left = atOnce;
    }

    /** Fills it up for the time since the last call, and returns whether any is left. */
    public boolean isOpen(double now) {
        left = Double.isNaN(filledAt) ? left : Math.min(atOnce, left + (now - filledAt) * aSecond);
        filledAt = now;
        return left > 0;
    }

    /** Returns whether there was enough. */
    public boolean spend(double amount) {
        left -= amount;
        return left >= 0;
    }
}
