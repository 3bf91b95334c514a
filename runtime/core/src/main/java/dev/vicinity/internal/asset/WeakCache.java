package dev.vicinity.internal.asset;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Keeps a value for as long as something else does. No thread waits for another's load: both may make the value. */
public final class WeakCache<K, V> {
    private final Map<K, java.lang.ref.WeakReference<V>> entries = new ConcurrentHashMap<>();
    private volatile int sweepAt = 64;

    public V get(K key, Function<K, V> make) {
        java.lang.ref.WeakReference<V> entry = entries.get(key);
        V value = entry == null ? null : entry.get();
        if (value == null) {
            value = make.apply(key);
            entries.put(key, new java.lang.ref.WeakReference<>(value));
            if (entries.size() > sweepAt) {
                entries.values().removeIf(each -> each.refersTo(null));
                sweepAt = 2 * entries.size() + 64;
            }
        }
        return value;
    }

    void clear() {
        entries.clear();
    }
}
