package dev.vicinity.internal.codec;

/** Writes a double in the shortest of three forms that gives back its exact bits. */
final class Numbers {
    static final int WHOLE = 1;
    static final int FLOAT = 2;
    static final int DOUBLE = 3;

    private Numbers() {}

    static int formOf(double value) {
        if (Double.compare(value, (int) value) == 0) {
            return WHOLE;
        }
        return (float) value == value ? FLOAT : DOUBLE;
    }

    static void write(ByteWriter out, int form, double value) {
        switch (form) {
            case WHOLE -> out.signed((long) value);
            case FLOAT -> out.fixed(Float.floatToRawIntBits((float) value), Float.BYTES);
            default -> out.fixed(Double.doubleToRawLongBits(value), Double.BYTES);
        }
    }

    static double read(ByteReader in, int form) {
        return switch (form) {
            case WHOLE -> (double) in.signed();
            case FLOAT -> in.float32();
            default -> in.float64();
        };
    }
}
