package dev.vicinity.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Tells the numbers too long for a double, such as ids, from those that are only large. A fraction may always be rounded. */
public final class Numeral {
    /** Up to here a double holds every whole number. */
    private static final double EXACT_BELOW = 0x1p53;

    private Numeral() {}

    /** A number of JSON's: a {@code Double}, or a {@code BigDecimal} if a double would lose digits of it. */
    public static Number parse(String digits) {
        double number = Double.parseDouble(digits);
        if (Math.abs(number) < EXACT_BELOW || Double.isInfinite(number)) {
            return number;
        }
        BigDecimal given = new BigDecimal(digits);
        return losesDigits(given) ? given : (Number) number;
    }

    /** Whether a finite number's double differs from it in the digits that it gives. */
    public static boolean losesDigits(Number number) {
        double rounded = number.doubleValue();
        if (Math.abs(rounded) < EXACT_BELOW || number instanceof Double || number instanceof Float) {
            return false;
        }
        BigDecimal given = new BigDecimal(number.toString());
        // Java 17 writes some doubles with a last digit that is not the nearest, and an export has those.
        boolean isAsJavaWritesIt = given.scale() < 0 && given.compareTo(BigDecimal.valueOf(rounded)) == 0;
        return !isAsJavaWritesIt
                && new BigDecimal(rounded)
                                .round(new MathContext(given.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(given)
                        != 0;
    }
}
