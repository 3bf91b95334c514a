package dev.vicinity.lua.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Numbers as text and text as numbers, by the rules of C that Lua follows. */
public final class Numerals {
    private static final double LARGEST_EXACT_WHOLE = 0x1p53;
    private static final int SIGNIFICANT_DIGITS = 14;
    private static final Pattern NUMERAL = Pattern.compile("\\s*+([-+]?(?:"
            + "(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?"
            + "|(0[xX](?:\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++))([pP][-+]?\\d++)?"
            + "))\\s*+");

    private Numerals() {}

    /** As {@code %.14g}, except that whole numbers up to 2^53 keep all their digits. */
    public static String toText(double number) {
        double size = Math.abs(number);
        if (size <= LARGEST_EXACT_WHOLE && number == Math.rint(number)) {
            return Long.toString((long) number);
        }
        String digits = Double.isFinite(number) ? general(size, SIGNIFICANT_DIGITS, false) : notFinite(number);
        return number < 0 ? "-" + digits : digits;
    }

    /** A string as it is, or a number as text. */
    public static LuaString asString(LuaValue stringOrNumber) {
        return stringOrNumber instanceof LuaString string
                ? string
                : LuaValue.valueOf(toText(stringOrNumber.todouble()));
    }

    /** The number that a value is or spells, or nil. */
    public static LuaValue asNumber(LuaValue value) {
        if (value instanceof LuaNumber) {
            return value;
        }
        return value instanceof LuaString string ? parse(Bytes.asChars(string)) : LuaValue.NIL;
    }

    public static LuaValue parse(String text) {
        Matcher numeral = NUMERAL.matcher(text);
        if (!numeral.matches()) {
            return LuaValue.NIL;
        }
        boolean hexWithoutExponent = numeral.group(2) != null && numeral.group(3) == null;
        return Numbers.of(Double.parseDouble(numeral.group(1) + (hexWithoutExponent ? "p0" : "")));
    }

    /** The name of an infinity or a NaN, without a sign. */
    public static String notFinite(double number) {
        return Double.isNaN(number) ? "nan" : "inf";
    }

    /** C's {@code %f} of a finite number that is not negative. */
    public static String fixed(double size, int decimals) {
        return new BigDecimal(size).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    /** C's {@code %e} of a finite number that is not negative. */
    public static String scientific(double size, int decimals) {
        BigDecimal rounded = rounded(size, decimals + 1);
        int exponent = exponent(rounded);
        BigDecimal mantissa = rounded.scaleByPowerOfTen(-exponent).setScale(decimals, RoundingMode.UNNECESSARY);
        return mantissa.toPlainString() + exponentText(exponent);
    }

    /** C's {@code %g} of a finite number that is not negative. */
    public static String general(double size, int digits, boolean keepZeros) {
        BigDecimal rounded = rounded(size, digits);
        int exponent = exponent(rounded);
        boolean plain = exponent >= -4 && exponent < digits;
        BigDecimal shown = plain ? rounded : rounded.scaleByPowerOfTen(-exponent);
        shown = keepZeros
                ? shown.setScale(digits - 1 - (plain ? exponent : 0), RoundingMode.UNNECESSARY)
                : shown.stripTrailingZeros();
        return shown.toPlainString() + (plain ? "" : exponentText(exponent));
    }

    private static BigDecimal rounded(double size, int digits) {
        return new BigDecimal(size).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }

    private static String exponentText(int exponent) {
        return (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
