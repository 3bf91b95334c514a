package dev.vicinity.internal.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes as a stored value. Only a field of a hidden component holds one, so no game or script meets it. */
public final class Blob {
    private final byte[] bytes;

    /** 0 until it is asked for. */
    private int hash;

    /** It keeps the array, which must not change. */
    public Blob(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return bytes.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blob blob && Arrays.equals(bytes, blob.bytes);
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Arrays.hashCode(bytes);
            hash = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return bytes.length + " bytes";
    }
}
