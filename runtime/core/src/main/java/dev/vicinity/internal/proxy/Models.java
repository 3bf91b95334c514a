package dev.vicinity.internal.proxy;

import dev.vicinity.record.Table;

/** Where one merge gets its models. Either call may break the merge off with an exception. */
public interface Models {
    /** Of a table with one component: a model, or a captured spatial. */
    Reduction reduce(Table component);

    /** Comes before each simplification that takes more than a moment. */
    default void beforeSlowWork() {}
}
