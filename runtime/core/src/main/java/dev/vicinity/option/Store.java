package dev.vicinity.option;

/** Where the records of a group are kept. */
public enum Store {
    /** Encoded, on the heap. */
    MEMORY,
    /** In a working file that belongs to this run, so that a world can be larger than the heap. */
    VFS
}
