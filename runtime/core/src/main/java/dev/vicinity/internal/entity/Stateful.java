package dev.vicinity.internal.entity;

/** A visual that holds state of its own, which is stored with its entity. */
public interface Stateful {
    /** Whether the last try to store that state failed. */
    boolean isUnstorable();
}
