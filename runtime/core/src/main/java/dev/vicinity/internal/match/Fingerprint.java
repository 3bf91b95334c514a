package dev.vicinity.internal.match;

import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;

/** Hashes of 64 bits that are the same in every run. All handles hash alike, since their ids depend on the run. */
public final class Fingerprint {
    private static final long ONE = 0x9E3779B97F4A7C15L;
    private static final long OTHER = 0xD6E8FEB86659FD93L;

    private Fingerprint() {}

    public static long mix(long hash, long next) {
        // The two halves of a product, folded: each bit of either factor reaches all of the result.
        long one = hash ^ ONE;
        long other = next ^ OTHER;
        return (one * other) ^ Math.multiplyHigh(one, other);
    }

    public static long of(String text) {
        long hash = mix(1, text.length());
        long word = 0;
        for (int i = 0; i < text.length(); i++) {
            word = word << Character.SIZE | text.charAt(i);
            if (i % 4 == 3) {
                hash = mix(hash, word);
            }
        }
        return mix(hash, word);
    }

    /** With its descendants. */
    public static long of(EntityRecord record) {
        long hash = mix(mix(of(record.name()), of(record.transform())), of(record.components()));
        hash = mix(hash, of(record.attributes()));
        for (EntityRecord child : record.children()) {
            hash = mix(hash, of(child));
        }
        return hash;
    }

    static long of(Transform t) {
        long position = mix(mix(mix(2, bits(t.x())), bits(t.y())), bits(t.z()));
        long rotation = mix(mix(mix(mix(position, bits(t.qx())), bits(t.qy())), bits(t.qz())), bits(t.qw()));
        return mix(mix(mix(rotation, bits(t.sx())), bits(t.sy())), bits(t.sz()));
    }

    static long of(Table table) {
        // A sum, since handles as keys are ordered by their ids.
        long sum = 0;
        for (int i = 0; i < table.size(); i++) {
            sum += mix(ofValue(table.keyAt(i)), ofValue(table.valueAt(i)));
        }
        return mix(3, sum);
    }

    private static long ofValue(Object value) {
        if (value instanceof String text) {
            return of(text);
        } else if (value instanceof Double number) {
            return mix(4, bits(number));
        } else if (value instanceof Table table) {
            return of(table);
        } else if (value instanceof Boolean flag) {
            return mix(5, flag ? 1 : 0);
        } else if (value instanceof Blob blob) {
            return mix(mix(6, blob.length()), blob.hashCode());
        }
        return 7;
    }

    private static long bits(double number) {
        return Double.doubleToLongBits(number);
    }
}
