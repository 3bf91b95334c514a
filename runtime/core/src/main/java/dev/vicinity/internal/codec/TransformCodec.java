package dev.vicinity.internal.codec;

import dev.vicinity.record.Transform;

/** A transform is two bits for each of its ten numbers, then those that differ from the identity's. The scale's y and z are compared with its x instead. */
final class TransformCodec {
    private static final double[] IDENTITY = numbers(Transform.IDENTITY);
    private static final int AS_USUAL = 0;

    private static final int SCALE_X = 7;

    private TransformCodec() {}

    /** With {@code fixedSize} every number takes eight bytes. */
    static void write(ByteWriter out, Transform transform, boolean fixedSize) {
        double[] numbers = numbers(transform);
        int forms = 0;
        for (int i = 0; i < numbers.length; i++) {
            int shortest = Double.compare(numbers[i], i > SCALE_X ? numbers[SCALE_X] : IDENTITY[i]) == 0
                    ? AS_USUAL
                    : Numbers.formOf(numbers[i]);
            forms |= (fixedSize ? Numbers.DOUBLE : shortest) << (2 * i);
        }
        out.unsigned(forms);
        for (int i = 0; i < numbers.length; i++) {
            if (form(forms, i) != AS_USUAL) {
                Numbers.write(out, form(forms, i), numbers[i]);
            }
        }
    }

    static Transform read(ByteReader in) {
        int forms = (int) in.unsigned();
        if (forms == 0) {
            return Transform.IDENTITY;
        }
        double x = number(in, forms, 0, 0);
        double y = number(in, forms, 1, 0);
        double z = number(in, forms, 2, 0);
        double qx = number(in, forms, 3, 0);
        double qy = number(in, forms, 4, 0);
        double qz = number(in, forms, 5, 0);
        double qw = number(in, forms, 6, 1);
        double sx = number(in, forms, SCALE_X, 1);
        return new Transform(x, y, z, qx, qy, qz, qw, sx, number(in, forms, 8, sx), number(in, forms, 9, sx));
    }

    /** Leaves the reader behind a transform. */
    static void pass(ByteReader in) {
        int forms = (int) in.unsigned();
        for (int i = 0; i < IDENTITY.length; i++) {
            number(in, forms, i, 0);
        }
    }

    private static double number(ByteReader in, int forms, int index, double usual) {
        double number = form(forms, index) == AS_USUAL ? usual : Numbers.read(in, form(forms, index));
        if (!Double.isFinite(number)) {
            throw new DamagedDataException("a transform is not finite");
        }
        return number;
    }

    private static int form(int forms, int index) {
        return forms >> (2 * index) & 3;
    }

    private static double[] numbers(Transform t) {
        return new double[] {t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz()};
    }
}
