package dev.vicinity.internal.proxy;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Remembers results up to a few megabytes of facets, and then starts afresh. For one thread. */
final class Memo<K, V> {
    private static final int MOST_FACETS = 100_000;

    private final Map<K, V> known = new HashMap<>();
    private long held;

    V get(K key, Supplier<V> make, ToIntFunction<V> facets) {
        V value = known.get(key);
        if (value == null) {
            value = make.get();
            if (held > MOST_FACETS) {
                known.clear();
                held = 0;
            }
            known.put(key, value);
            held += facets.applyAsInt(value);
        }
        return value;
    }
}
