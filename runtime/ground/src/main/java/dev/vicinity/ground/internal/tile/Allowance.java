package dev.vicinity.ground.internal.tile;

/** What is left of the terrain's budget in one step. The first tile always fits. */
final class Allowance {
    private static final double NANOS_PER_MILLISECOND = 1e6;

    int budget;
    int spent;
    boolean waits;
    double now;

    private long deadline;
    private boolean timed;

    /** A step that waits has no limit in time, so that it comes out the same on any machine. */
    void begin(TerrainFields fields, boolean waiting, double engineTime) {
        budget = fields.budget();
        spent = 0;
        waits = waiting;
        now = engineTime;
        timed = !waiting && fields.budgetMs() > 0;
        deadline = timed ? System.nanoTime() + (long) Math.min(fields.budgetMs() * NANOS_PER_MILLISECOND, 1e15) : 0;
    }

    boolean isOpen() {
        return spent == 0 || (spent < budget && (!timed || System.nanoTime() - deadline < 0));
    }
}
