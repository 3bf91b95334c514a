package dev.vicinity.lua.table;

/**
 * Chooses the size of an array part: the largest power of two that would be more than half full. That is Lua's rule
 * too, and it decides what {@code #} gives for a table with holes.
 */
final class ArraySizes {
    private static final int LARGEST_EXPONENT = 30;

    /** How many keys would first fit an array of each power of two. */
    private final int[] counts = new int[Integer.SIZE];

    static int powerOfTwo(int atLeast) {
        return 1 << exponent(atLeast);
    }

    /** Counts {@code count} keys as if each were {@code index}. An index of 0 stands for a key that fits no array. */
    void add(int index, int count) {
        if (index > 0) {
            counts[exponent(index)] += count;
        }
    }

    int best() {
        int best = 0;
        int fitting = 0;
        for (int exponent = 0; exponent <= LARGEST_EXPONENT; exponent++) {
            fitting += counts[exponent];
            if (fitting > (1 << exponent) / 2) {
                best = 1 << exponent;
            }
        }
        return best;
    }

    private static int exponent(int atLeast) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(atLeast - 1);
    }
}
