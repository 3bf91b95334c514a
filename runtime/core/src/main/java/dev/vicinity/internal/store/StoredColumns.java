package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.option.Store;
import java.util.function.IntFunction;

/** A cell's groups, and for each one's number the store that takes its changes. */
public record StoredColumns(Columns columns, IntFunction<Store> storeOfGroup) {}
