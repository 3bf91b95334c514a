package dev.vicinity.internal.stream.port;

/** What the phases of a streaming step share. One object serves all steps. */
public final class Step {
    public final Budget budget;

    private boolean waits;
    private boolean aimsChanged;
    private int prepared;
    private long call;

    public Step(Budget budget) {
        this.budget = budget;
    }

    /** Before a frame's step, a step by itself, or all the steps of a flush. */
    public void beginCall() {
        call++;
    }

    /** A number that only the steps of one flush share. */
    public long call() {
        return call;
    }

    public void begin(boolean waiting) {
        waits = waiting;
        aimsChanged = false;
        prepared = 0;
    }

    /** Whether the step waits for the workers, and so gives the same result on every run. */
    public boolean waits() {
        return waits;
    }

    /** Whether the residency rule has been applied anew in this step. */
    public boolean aimsChanged() {
        return aimsChanged;
    }

    public void noteAimsChanged() {
        aimsChanged = true;
    }

    /** Counts work that costs no budget, such as a generated cell, so that a flush knows that it is making progress. */
    public void notePrepared(int pieces) {
        prepared += pieces;
    }

    public boolean didAnything() {
        return budget.actions() + prepared > 0;
    }
}
