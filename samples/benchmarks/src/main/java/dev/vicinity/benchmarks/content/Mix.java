package dev.vicinity.benchmarks.content;

/** What a cell holds. */
public enum Mix {
    /** A hundred single entities. */
    PLAIN,
    /** A tenth of the hundred are groups of five with a script, which makes 140 entities. */
    HARDER
}
