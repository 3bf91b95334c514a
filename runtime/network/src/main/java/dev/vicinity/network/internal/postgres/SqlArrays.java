package dev.vicinity.network.internal.postgres;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Lists of things as the arrays that {@code unnest} makes rows of. */
final class SqlArrays {
    private SqlArrays() {}

    static <T> int[] ints(Collection<T> items, ToIntFunction<T> value) {
        return items.stream().mapToInt(value).toArray();
    }

    static <T> long[] longs(Collection<T> items, ToLongFunction<T> value) {
        return items.stream().mapToLong(value).toArray();
    }

    static <T> byte[][] bytes(Collection<T> items, Function<T, byte[]> value) {
        return items.stream().map(value).toArray(byte[][]::new);
    }

    static <T> @Nullable String[] texts(Collection<T> items, Function<T, @Nullable String> value) {
        return items.stream().map(value).toArray(String[]::new);
    }

    /** Ids as the text of an array, since {@code unnest} would flatten an array of arrays. Null for none. */
    static @Nullable String array(LongStream ids) {
        String list = ids.mapToObj(Long::toString).collect(Collectors.joining(","));
        return list.isEmpty() ? null : "{" + list + "}";
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }
}
