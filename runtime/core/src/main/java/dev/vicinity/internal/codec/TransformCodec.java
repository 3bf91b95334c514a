package dev.vicinity.internal.codec;

import dev.vicinity.record.Transform;

/** A transform is two bits for each of its ten numbers, then those that differ from the identity's. */
final class TransformCodec {
    private static final double[] IDENTITY = numbers(Transform.IDENTITY);
    private static final int AS_IN_IDENTITY = 0;

    private TransformCodec() {}

    /** With {@code fixedSize} every number takes eight bytes. */
    static void write(ByteWriter out, Transform transform, boolean fixedSize) {
        double[] numbers = numbers(transform);
        int forms = 0;
        for (int i = 0; i < numbers.length; i++) {
            int shortest = Double.compare(numbers[i], IDENTITY[i]) == 0 ? AS_IN_IDENTITY : Numbers.formOf(numbers[i]);
            forms |= (fixedSize ? Numbers.DOUBLE : shortest) << (2 * i);
        }
        out.unsigned(forms);
        for (int i = 0; i < numbers.length; i++) {
            if (form(forms, i) != AS_IN_IDENTITY) {
                Numbers.write(out, form(forms, i), numbers[i]);
            }
        }
    }

    static Transform read(ByteReader in) {
        int forms = (int) in.unsigned();
        if (forms == 0) {
            return Transform.IDENTITY;
        }
        return new Transform(
                number(in, forms, 0),
                number(in, forms, 1),
                number(in, forms, 2),
                number(in, forms, 3),
                number(in, forms, 4),
                number(in, forms, 5),
                number(in, forms, 6),
                number(in, forms, 7),
                number(in, forms, 8),
                number(in, forms, 9));
    }

    private static double number(ByteReader in, int forms, int index) {
        return form(forms, index) == AS_IN_IDENTITY ? IDENTITY[index] : Numbers.read(in, form(forms, index));
    }

    private static int form(int forms, int index) {
        return forms >> (2 * index) & 3;
    }

    private static double[] numbers(Transform t) {
        return new double[] {t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz()};
    }
}
