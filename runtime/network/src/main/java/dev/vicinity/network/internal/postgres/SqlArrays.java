package dev.vicinity.network.internal.postgres;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.WorldKeys;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Lists of things as the arrays that {@code unnest} makes rows of. */
final class SqlArrays {
    private static final byte UNITS_FOLLOW = (byte) 0xFF;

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

    /** The hash codes of the keys that name entities of some entries in the whole world, as {@link #array} gives them. */
    static @Nullable String keys(List<LogEntry> entries, RecordReader reader) {
        return array(entries.stream()
                .filter(entry -> !entry.isTombstone())
                .flatMap(entry -> WorldKeys.in(entry, reader).stream())
                .mapToLong(keyed -> keyed.key().hashCode()));
    }

    /** Text with a lone surrogate, which stands for a raw byte of a script's, goes unit by unit after a mark that no UTF-8 has. */
    static byte[] utf8(String text) {
        if (text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        ByteBuffer units = ByteBuffer.allocate(1 + 2 * text.length());
        units.put(UNITS_FOLLOW).asCharBuffer().put(text);
        return units.array();
    }

    static String text(byte[] utf8) {
        return utf8.length > 0 && utf8[0] == UNITS_FOLLOW
                ? ByteBuffer.wrap(utf8, 1, utf8.length - 1).asCharBuffer().toString()
                : new String(utf8, StandardCharsets.UTF_8);
    }
}
