package dev.vicinity.internal.stream.work;

/** What came of trying a cell's task. */
public enum Outcome {
    /** The cell has changed, and is to be looked at again. */
    ADVANCED,
    /** The worker has not delivered yet. */
    NOT_READY,
    /** What is left of the budget is too small. */
    NO_ROOM
}
