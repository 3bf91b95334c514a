package dev.vicinity.internal.gltf.data;

import dev.vicinity.record.InputException;

/** The limits that keep a small file from asking for a vast amount of memory or time. */
public final class Sizes {
    /** Of the JSON, without the data that is embedded in it. */
    static final long JSON_BYTES = 256L << 20;

    static final int JSON_NESTING = 255;

    /** Of one model, counting a mesh again wherever it is repeated. */
    public static final long VERTICES_DRAWN = 250_000_000;

    public static final long GEOMETRIES_IMPORTED = 20_000_000;

    /** What a jME node, geometry, joint or track takes of the heap, roughly. */
    public static final int SPATIAL_BYTES = 800;

    /** Bounds every offset, so that no sum of them overflows. */
    public static final long FILE_BYTES = 1L << 48;

    private static final long DECODED_BYTES = Integer.MAX_VALUE - 8;

    /** Compression, sparse accessors and flat normals make data larger than its file, but not beyond this. */
    private static final int MOST_GROWTH = 256;

    private static final long GROWTH_ALWAYS_ALLOWED = 32L << 20;
    private static final long NUMBERS_ALWAYS_READ = 200_000_000;

    private Sizes() {}

    public static InputException tooLarge(String why) {
        return new InputException("it is too large: " + why);
    }

    public static void checkDecoded(String what, long bytes, long storedBytes) {
        long most = Math.min(DECODED_BYTES, GROWTH_ALWAYS_ALLOWED + MOST_GROWTH * Math.min(storedBytes, DECODED_BYTES));
        if (bytes > most) {
            throw tooLarge(what + " would take " + megabytes(bytes) + ", and a file with " + storedBytes
                    + " bytes of data may ask for " + megabytes(most));
        }
    }

    /** Accessors may overlap and be used again and again, so to read them can take far longer than to read the file. */
    static void checkRead(long numbers, long storedBytes) {
        if (numbers > NUMBERS_ALWAYS_READ + MOST_GROWTH * storedBytes) {
            throw tooLarge("its accessors go over the same data more than " + MOST_GROWTH + " times");
        }
    }

    public static void checkHeap(String what, long bytes) {
        if (bytes > Runtime.getRuntime().maxMemory() / 2) {
            throw tooLarge(what + " would take over half of Java's heap of "
                    + megabytes(Runtime.getRuntime().maxMemory()) + ". Split the file, or raise -Xmx");
        }
    }

    static String megabytes(long bytes) {
        return (bytes >> 20) + " MB";
    }
}
