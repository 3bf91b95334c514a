package dev.vicinity.record;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map of {@linkplain Values stored values}, in a fixed order of keys. A list is a table with the keys 1,
 * 2, 3. A key is any stored value but a table.
 */
public final class Table {
    /** The table with no entries. */
    public static final Table EMPTY = new Table(new Object[0]);

    /** Keys and values in turn: far smaller than a map, and most tables have two or three entries. */
    private final Object[] entries;

    private final short depth;
    private final boolean refers;
    private final int weight;

    private Table(Object[] entries) {
        int deepest = 0;
        long total = entries.length;
        boolean anyEntity = false;
        for (Object each : entries) {
            if (each instanceof Table table) {
                deepest = Math.max(deepest, table.depth);
                total += table.weight;
                anyEntity |= table.refers;
            } else if (each instanceof EntityRef) {
                anyEntity = true;
            } else if (each instanceof String text) {
                total += text.length() / Limits.CHARACTERS_PER_VALUE;
            }
        }
        if (total > Limits.TABLE_VALUES) {
            throw Limits.tooManyValues();
        }
        this.entries = entries;
        this.depth = (short) Math.min(deepest + 1, Short.MAX_VALUE);
        this.refers = anyEntity;
        this.weight = (int) total;
    }

    /** A table of keys and values in turn: {@code Table.of("gold", 10, "open", false)}. */
    public static Table of(Object... keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw new InputException("expected keys and values in pairs, got " + keysAndValues.length + " arguments");
        }
        Builder table = new Builder();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            table.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return table.build();
    }

    /** How many keys it has. */
    public int size() {
        return entries.length / 2;
    }

    /** Whether it has no key. */
    public boolean isEmpty() {
        return entries.length == 0;
    }

    /** Whether there is an entity in it, at any depth. */
    public boolean refersToEntities() {
        return refers;
    }

    /** How much of {@link Limits#TABLE_VALUES} it takes. */
    public int weight() {
        return weight;
    }

    /** The key at a place from 0, in the order booleans, numbers, strings, entities. */
    public Object keyAt(int index) {
        return entries[2 * index];
    }

    /** The value under {@link #keyAt} of the same place. */
    public Object valueAt(int index) {
        return entries[2 * index + 1];
    }

    /** The keys that are strings, in order. */
    public List<String> names() {
        return IntStream.range(0, size())
                .mapToObj(this::keyAt)
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
    }

    /** Null if it has no such key. Any {@code Number} finds the key of that value. */
    public @Nullable Object get(Object key) {
        int index = indexOf(key(key));
        return index < 0 ? null : valueAt(index);
    }

    /** A copy with that key set, or without it if the value is null. */
    public Table with(Object key, @Nullable Object value) {
        Object storedKey = key(key);
        int index = indexOf(storedKey);
        if (index < 0 && value == null) {
            return this;
        }
        int start = 2 * (index < 0 ? -index - 1 : index);
        int rest = index < 0 ? start : start + 2;
        Object[] copy = Arrays.copyOf(entries, start + (value == null ? 0 : 2) + entries.length - rest);
        System.arraycopy(entries, rest, copy, copy.length - (entries.length - rest), entries.length - rest);
        if (value != null) {
            copy[start] = storedKey;
            copy[start + 1] = value(storedKey, value);
        }
        return new Table(copy);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Table table && Arrays.equals(entries, table.entries));
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(entries);
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(i -> keyAt(i) + "=" + valueAt(i))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    int depth() {
        return depth;
    }

    static Object key(Object key) {
        if (key instanceof String || key instanceof Boolean) {
            return key;
        }
        Object stored = Values.of(key);
        if (stored instanceof Table) {
            throw InputException.expected("a key that is a boolean, number, string or entity", stored);
        }
        return stored.equals(-0.0) ? Double.valueOf(0) : stored;
    }

    private static Object value(Object key, Object value) {
        try {
            return value instanceof Table ? value : Values.of(value);
        } catch (InputException e) {
            throw e.in(key);
        }
    }

    private int indexOf(Object key) {
        int low = 0;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = compare(keyAt(middle), key);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    private static int compare(Object a, Object b) {
        if (a instanceof String left && b instanceof String right) {
            return left.compareTo(right);
        }
        if (a instanceof Double left && b instanceof Double right) {
            return left.compareTo(right);
        }
        if (a instanceof EntityRef left && b instanceof EntityRef right) {
            return Long.compare(left.id(), right.id());
        }
        return rank(a) - rank(b);
    }

    private static int rank(Object key) {
        if (key instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return key instanceof Double ? 2 : key instanceof String ? 3 : 4;
    }

    /** Collects entries in any order. Of two with one key, the later wins. */
    public static final class Builder {
        private Object[] entries = new Object[4];
        private int end;
        private boolean inOrder = true;

        /** Starts with no entries. */
        public Builder() {}

        /** Takes what {@link Values#of} takes. */
        public Builder put(Object key, Object value) {
            Object storedKey = key(key);
            Object stored = value(storedKey, value);
            inOrder &= end == 0 || compare(entries[end - 2], storedKey) < 0;
            if (end == entries.length) {
                entries = Arrays.copyOf(entries, 2 * end);
            }
            entries[end++] = storedKey;
            entries[end++] = stored;
            return this;
        }

        /** The table of the entries so far. */
        public Table build() {
            if (inOrder) {
                // A full array is never written to again, so the table can have it.
                return end == 0 ? EMPTY : new Table(end == entries.length ? entries : Arrays.copyOf(entries, end));
            }
            Map<Object, Object> sorted = new TreeMap<>(Table::compare);
            for (int i = 0; i < end; i += 2) {
                sorted.put(entries[i], entries[i + 1]);
            }
            Builder ordered = new Builder();
            sorted.forEach(ordered::put);
            return ordered.build();
        }
    }
}
