package dev.vicinity.editor.internal.form;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as fields show and take them. */
public final class Numbers {
    private Numbers() {}

    public static String show(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        return (Math.abs(value) < 0.1
                        ? exact.setScale(6, RoundingMode.HALF_EVEN).round(new MathContext(3))
                        : exact.setScale(2, RoundingMode.HALF_EVEN))
                .stripTrailingZeros()
                .toPlainString();
    }

    public static double read(String typed) {
        try {
            return Limits.finite(new BigDecimal(typed.strip().replace('−', '-')).doubleValue(), "it");
        } catch (NumberFormatException | InputException e) {
            throw InputException.expected("a number such as 1.5", typed);
        }
    }

    public static double within(double value, double least, double most) {
        if (value < least || value > most) {
            throw InputException.expected("a number from " + show(least) + " to " + show(most), value);
        }
        return value;
    }
}
