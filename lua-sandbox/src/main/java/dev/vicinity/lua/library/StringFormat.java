package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import java.util.Locale;
import java.util.regex.Matcher;
import org.luaj.vm2.LuaString;

/** One conversion of {@code string.format}, such as {@code %-8.3f}. Each char here is one byte. */
final class StringFormat {
    private static final int MAX_FLAGS = 5;
    private static final int MAX_DIGITS = 2;
    private static final int UNSET = -1;
    private static final int HEX_DIGITS = 13;

    private final Arguments arguments;
    private final int index;
    private final String flags;
    private final int width;
    private final int precision;
    private final String letter;

    StringFormat(Arguments arguments, int index, Matcher conversion) {
        this.arguments = arguments;
        this.index = index;
        arguments.check(index <= arguments.count(), index, "no value");
        flags = conversion.group(1);
        if (flags.length() > MAX_FLAGS) {
            throw arguments.error("invalid format (repeated flags)");
        }
        width = size(conversion.group(2));
        precision = conversion.group(3) == null ? UNSET : size(conversion.group(3));
        letter = conversion.group(4);
    }

    private int size(String digits) {
        if (digits.length() > MAX_DIGITS) {
            throw arguments.error("invalid format (width or precision too long)");
        }
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    /** Whether it shows its value as {@code tostring} does. */
    boolean wantsText() {
        return letter.equals("s");
    }

    String cutAndPad(LuaString string) {
        String text = Bytes.asChars(string);
        return pad("", precision == UNSET ? text : text.substring(0, Math.min(precision, text.length())), false);
    }

    /** For any other conversion. */
    String convert() {
        return switch (letter) {
            case "d", "i" -> signed(arguments.number(index));
            case "u" -> unsigned(arguments.number(index), 10);
            case "o" -> unsigned(arguments.number(index), 8);
            case "x", "X" -> inCase(unsigned(arguments.number(index), 16));
            case "e", "E", "f", "g", "G", "a", "A" -> inCase(real(arguments.number(index)));
            case "c" -> pad("", String.valueOf((char) (arguments.integer(index) & 0xFF)), false);
            case "q" -> quoted(Bytes.asChars(arguments.string(index)));
            default -> throw arguments.error("invalid option '%" + letter + "' to 'format'");
        };
    }

    private String signed(double number) {
        arguments.check(number >= -0x1p63 && number < 0x1p63, index, "not a number in proper range");
        long whole = (long) number;
        String digits = atLeastPrecision(Long.toUnsignedString(whole < 0 ? -whole : whole));
        return pad(sign(whole < 0), digits, precision == UNSET);
    }

    private String unsigned(double number, int radix) {
        arguments.check(number > -1 && number < 0x1p64, index, "not a non-negative number in proper range");
        long whole = number < 0x1p63 ? (long) number : (long) (number - 0x1p64);
        String digits = atLeastPrecision(Long.toUnsignedString(whole, radix));
        if (has('#') && radix == 8 && !digits.startsWith("0")) {
            digits = "0" + digits;
        }
        return pad(has('#') && radix == 16 && whole != 0 ? "0x" : "", digits, precision == UNSET);
    }

    private String atLeastPrecision(String digits) {
        return precision == 0 && digits.equals("0")
                ? ""
                : "0".repeat(Math.max(0, precision - digits.length())) + digits;
    }

    private String real(double number) {
        String sign = sign(number < 0);
        if (!Double.isFinite(number)) {
            return pad(sign, Numerals.notFinite(number), false);
        }
        double size = Math.abs(number);
        int places = precision == UNSET ? 6 : precision;
        String digits = switch (letter) {
            case "f" -> Numerals.fixed(size, places);
            case "e", "E" -> Numerals.scientific(size, places);
            case "g", "G" -> Numerals.general(size, Math.max(1, places), has('#'));
            default -> hexadecimal(size);
        };
        if (has('#') && !digits.contains(".")) {
            digits = digits.replaceFirst("^\\d+", "$0.");
        }
        return pad(letter.equalsIgnoreCase("a") ? sign + "0x" : sign, digits, true);
    }

    private String hexadecimal(double size) {
        int exponent = size == 0 ? 0 : Math.max(Math.getExponent(size), Double.MIN_EXPONENT);
        int places = precision == UNSET ? HEX_DIGITS : Math.min(precision, HEX_DIGITS);
        String digits = Long.toHexString((long) Math.rint(Math.scalb(size, 4 * places - exponent)));
        digits = "0".repeat(places + 1 - digits.length()) + digits;
        String fraction = precision == UNSET
                ? digits.substring(1).replaceFirst("0+$", "")
                : digits.substring(1) + "0".repeat(precision - places);
        return digits.charAt(0) + (fraction.isEmpty() ? "" : "." + fraction) + (exponent < 0 ? "p" : "p+") + exponent;
    }

    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\' || c == '\n') {
                out.append('\\').append(c);
            } else if (CharacterClasses.contains('c', c)) {
                boolean digitFollows = i + 1 < text.length() && CharacterClasses.contains('d', text.charAt(i + 1));
                out.append(String.format(Locale.ROOT, digitFollows ? "\\%03d" : "\\%d", (int) c));
            } else {
                out.append(c);
            }
        }
        return out.append('"').toString();
    }

    private String sign(boolean negative) {
        if (negative) {
            return "-";
        }
        if (has('+')) {
            return "+";
        }
        return has(' ') ? " " : "";
    }

    private String pad(String prefix, String body, boolean zerosAllowed) {
        int missing = Math.max(0, width - prefix.length() - body.length());
        if (has('-')) {
            return prefix + body + " ".repeat(missing);
        }
        return zerosAllowed && has('0') ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
    }

    private String inCase(String text) {
        return Character.isUpperCase(letter.charAt(0)) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }
}
