package dev.vicinity.internal.proxy;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** Remembers the results that were last used, up to some bytes. No thread waits for another's work: both may do it. */
final class Memo<K, V> {
    private final Map<K, V> known = new LinkedHashMap<>(16, 0.75f, true);
    private final long mostBytes;
    private final ToIntBiFunction<K, V> bytes;
    private long held;

    Memo(long mostBytes, ToIntBiFunction<K, V> bytes) {
        this.mostBytes = mostBytes;
        this.bytes = bytes;
    }

    V get(K key, Supplier<V> make) {
        V value = find(key);
        if (value == null) {
            value = make.get();
            put(key, value);
        }
        return value;
    }

    synchronized @Nullable V find(K key) {
        return known.get(key);
    }

    synchronized void put(K key, V value) {
        if (known.putIfAbsent(key, value) == null) {
            held += bytes.applyAsInt(key, value);
        }
        Iterator<Map.Entry<K, V>> oldest = known.entrySet().iterator();
        while (held > mostBytes && known.size() > 1) {
            Map.Entry<K, V> entry = oldest.next();
            held -= bytes.applyAsInt(entry.getKey(), entry.getValue());
            oldest.remove();
        }
    }
}
