package dev.vicinity.internal.codec;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that were decoded lately, by their bytes, so that equal ones are decoded once and held once. */
final class Recent<T> {
    private static final int SLOTS = 128;
    private static final int LONGEST = 256;

    /** For eight bytes or fewer, as most names of fields are, the fingerprint is the bytes themselves. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
    private record Entry<T>(long fingerprint, byte[] bytes, T value) {}

    private final List<@Nullable Entry<T>> entries = new ArrayList<>(Collections.nCopies(SLOTS, null));

    @Nullable
    T get(byte[] bytes, int start, int length) {
        if (length > LONGEST) {
            return null;
        }
        long fingerprint = fingerprint(bytes, start, length);
        Entry<T> entry = entries.get(slot(fingerprint));
        if (entry == null || entry.fingerprint() != fingerprint || entry.bytes().length != length) {
            return null;
        }
        return length <= Long.BYTES || Arrays.equals(entry.bytes(), 0, length, bytes, start, start + length)
                ? entry.value()
                : null;
    }

    void put(byte[] bytes, int start, int length, T value) {
        if (length <= LONGEST) {
            long fingerprint = fingerprint(bytes, start, length);
            entries.set(
                    slot(fingerprint),
                    new Entry<>(fingerprint, Arrays.copyOfRange(bytes, start, start + length), value));
        }
    }

    private static long fingerprint(byte[] bytes, int start, int length) {
        long fingerprint = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            fingerprint = 31 * fingerprint + ByteReader.word(bytes, start + done, Math.min(length - done, Long.BYTES));
        }
        return fingerprint;
    }

    private static int slot(long fingerprint) {
        return (int) HashCommon.mix(fingerprint) & (SLOTS - 1);
    }
}
