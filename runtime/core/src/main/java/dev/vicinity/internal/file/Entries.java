package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the typed entries of a table that came from a file. */
record Entries(Table table) {
    <T> @Nullable T optional(String name, Class<T> type) {
        Object value = table.get(name);
        if (value != null && !type.isInstance(value)) {
            throw new DamagedDataException("the header's " + name + " is of the wrong type");
        }
        return type.cast(value);
    }

    <T> T get(String name, Class<T> type) {
        T value = optional(name, type);
        if (value == null) {
            throw new DamagedDataException("the header has no " + name);
        }
        return value;
    }

    long count(String name) {
        return (long) Limits.notNegative(get(name, Double.class), name);
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(optional(name, Boolean.class));
    }

    <T> List<T> list(String name, Class<T> type) {
        Table items = Objects.requireNonNullElse(optional(name, Table.class), Table.EMPTY);
        return IntStream.range(0, items.size())
                .mapToObj(i -> new Entries(Table.of(name, items.valueAt(i))).get(name, type))
                .toList();
    }
}
