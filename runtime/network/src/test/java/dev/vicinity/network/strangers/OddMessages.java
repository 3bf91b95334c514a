package dev.vicinity.network.strangers;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Makes messages that are well formed and make no sense, from the parts of real ones and from extreme values. */
final class OddMessages {
    private final Map<Class<?>, List<Object>> extremes = Map.of(
            long.class, List.of(0L, 1L, -1L, 1L << 32, 1L << 45, 1L << 53, Long.MAX_VALUE, Long.MIN_VALUE),
            int.class, List.of(0, 1, -1, 3, 31, 1 << 20, Integer.MAX_VALUE, Integer.MIN_VALUE),
            boolean.class, List.of(true, false),
            double.class, List.of(0.0, -0.0, 1.0, -1.0, 64.0, 1e-300, 1e-3, 8.5e9, -1e10, 1e10, 1e300),
            String.class, List.of("", "default", "@avatars", "@merged", "a\0b", "127.0.0.1:7420", "\ud800"),
            Blob.class, List.of(new Blob(new byte[0]), new Blob(new byte[] {0}), new Blob(new byte[] {1, 2, 0})),
            Table.class, List.of(Table.EMPTY, Table.of("entity", new EntityRef(1L << 53))),
            LogEntry.class, List.of(LogEntry.tombstone(1), LogEntry.tombstone(1L << 45)));
    private final Map<Class<?>, List<Object>> seen = new HashMap<>();
    private final Random random;

    OddMessages(Random random) {
        this.random = random;
    }

    /** Remembers a real message and its parts. */
    void learn(Object value) {
        if (value instanceof List<?> items) {
            items.forEach(this::learn);
            return;
        }
        seen.computeIfAbsent(MethodType.methodType(value.getClass()).unwrap().returnType(), type -> new ArrayList<>())
                .add(value);
        if (value instanceof Record) {
            Stream.of(value.getClass().getRecordComponents()).forEach(part -> learn(get(part, value)));
        }
    }

    <T> T make(List<Class<? extends T>> kinds) {
        Class<? extends T> kind = pick(kinds);
        return kind.cast(make(kind));
    }

    private Object make(Type type) {
        if (type instanceof ParameterizedType list) {
            return Stream.generate(() -> make(list.getActualTypeArguments()[0]))
                    .limit(random.nextInt(4))
                    .toList();
        }
        Class<?> kind = (Class<?>) type;
        Object real = seen.containsKey(kind) && random.nextInt(4) > 0 ? pick(seen.get(kind)) : null;
        if (!kind.isRecord()) {
            return real != null && random.nextBoolean()
                    ? real
                    : pick(kind.isEnum() ? List.of(kind.getEnumConstants()) : extremes.get(kind));
        }
        RecordComponent[] parts = kind.getRecordComponents();
        try {
            return kind.getConstructor(
                            Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Stream.of(parts)
                            .map(part -> real != null && random.nextInt(3) > 0
                                    ? get(part, real)
                                    : make(part.getGenericType()))
                            .toArray());
        } catch (InvocationTargetException refused) {
            return make(type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Object get(RecordComponent part, Object record) {
        try {
            return part.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
