package dev.vicinity.internal.captured;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map that holds its keys weakly, and by identity: images and shapes that are equal are still two objects. */
final class WeakIdentities<V> {
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object object, @Nullable ReferenceQueue<Object> queue) {
            super(object, queue);
            hash = System.identityHashCode(object);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Object own = get();
            return this == other || (own != null && other instanceof Key key && key.refersTo(own));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final Map<Key, V> values = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    @Nullable
    V get(Object object) {
        return values.get(new Key(object, null));
    }

    void put(Object object, V value) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            values.remove(gone);
        }
        values.put(new Key(object, collected), value);
    }

    void remove(Object object) {
        values.remove(new Key(object, null));
    }

    void forEach(BiConsumer<Object, V> action) {
        values.forEach((key, value) -> {
            Object object = key.get();
            if (object != null) {
                action.accept(object, value);
            }
        });
    }
}
