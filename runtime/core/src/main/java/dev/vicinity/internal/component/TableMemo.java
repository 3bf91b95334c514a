package dev.vicinity.internal.component;

import dev.vicinity.record.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What was worked out for the last few small tables, by their identity. Records that are alike mostly share their components. */
public final class TableMemo<T> {
    private static final int SIZE = 16;
    private static final int HEAVIEST = 256;

    private final @Nullable Table[] tables = new Table[SIZE];
    private final @Nullable Object[] results = new Object[SIZE];
    private int next;

    @SuppressWarnings({"ReferenceEquality", "unchecked"}) // Comparing two tables would cost what this saves.
    public @Nullable T get(Table table) {
        for (int i = 0; i < SIZE; i++) {
            if (tables[i] == table) {
                return (T) results[i];
            }
        }
        return null;
    }

    public void put(Table table, T result) {
        if (table.weight() <= HEAVIEST) {
            tables[next] = table;
            results[next] = result;
            next = (next + 1) % SIZE;
        }
    }

    public void clear() {
        Arrays.fill(tables, null);
    }
}
