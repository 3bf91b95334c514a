package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.option.Store;

/** A group's latest entry, and where it lies. */
public record StoredGroup(Store store, Address address, LogEntry entry) {}
