package dev.vicinity.info;

/** How many cells have a derived proxy after a derivation, and of how many boxes in all. */
public record Derived(long cells, long records) {}
