package dev.vicinity.internal.stream.memory;

/**
 * Slows down a cell that has to give way again soon after each return, as one does whose scripts load art once it stands
 * and drop it once it has gone.
 */
final class Returns {
    private static final double SOON_SECONDS = 2;
    private static final int MOST_DOUBLINGS = 6;

    /** Well over the few cuts that it takes to learn what a cell needs. */
    private static final int MOST_CUTS_IN_A_FLUSH = 16;

    private double returnedAt = Double.NEGATIVE_INFINITY;
    private int bounces;
    private double barredUntil = Double.NEGATIVE_INFINITY;

    private long lastCutIn;
    private int cutsInTheCall;

    void noteReturn(double now) {
        returnedAt = now;
    }

    /** If no time has passed, no frame has shown the cell come and go. */
    void noteGivingWay(double now) {
        bounces = now > returnedAt && now - returnedAt < SOON_SECONDS ? bounces + 1 : 0;
        if (bounces > 1) {
            barredUntil = now + SOON_SECONDS * (1 << Math.min(bounces, MOST_DOUBLINGS));
        }
    }

    /** No time passes in a flush. So that it ends, a cell that it cuts again and again stays away until some has. */
    void noteCut(long call, double now) {
        cutsInTheCall = call == lastCutIn ? cutsInTheCall + 1 : 1;
        lastCutIn = call;
        if (cutsInTheCall >= MOST_CUTS_IN_A_FLUSH) {
            barredUntil = Math.max(barredUntil, Math.nextUp(now));
        }
    }

    double barredUntil() {
        return barredUntil;
    }

    void forget() {
        returnedAt = Double.NEGATIVE_INFINITY;
        barredUntil = Double.NEGATIVE_INFINITY;
        bounces = 0;
    }
}
