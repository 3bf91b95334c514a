package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;

/** A cell's place in a store. A shelf is one layer's content, or its proxies; a dropped shelf's number is not reused. */
public record Address(int shelf, CellKey key) {}
