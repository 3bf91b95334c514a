package dev.vicinity.internal.codec;

import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that were decoded lately, by their bytes, so that equal ones are decoded once and held once. */
final class Recent<T> {
    private static final int SLOTS = 128;
    private static final int LONGEST = 256;

    private record Entry<T>(ByteBuffer bytes, T value) {}

    private final List<@Nullable Entry<T>> entries = new ArrayList<>(Collections.nCopies(SLOTS, null));

    @Nullable
    T get(byte[] bytes, int start, int length) {
        Entry<T> entry = length > LONGEST ? null : entries.get(slot(bytes, start, length));
        return entry != null
                        && Arrays.equals(
                                entry.bytes().array(), 0, entry.bytes().capacity(), bytes, start, start + length)
                ? entry.value()
                : null;
    }

    void put(byte[] bytes, int start, int length, T value) {
        if (length <= LONGEST) {
            entries.set(
                    slot(bytes, start, length),
                    new Entry<>(ByteBuffer.wrap(Arrays.copyOfRange(bytes, start, start + length)), value));
        }
    }

    private static int slot(byte[] bytes, int start, int length) {
        int hash = 0;
        for (int i = start; i < start + length; i++) {
            hash = 31 * hash + bytes[i];
        }
        return HashCommon.mix(hash) & (SLOTS - 1);
    }
}
