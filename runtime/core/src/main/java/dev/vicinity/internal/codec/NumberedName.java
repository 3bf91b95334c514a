package dev.vicinity.internal.codec;

/**
 * A name as a stem and the number at its end, so that "tree_17" and "tree_18" share their text.
 *
 * @param number {@link #NONE} if the name ends in no digit
 */
public record NumberedName(String stem, long number) {
    public static final long NONE = -1;
    static final long HIGHEST = 999_999_999_999_999L;
    private static final int MOST_DIGITS = 15;

    /** Leading zeros stay with the stem. */
    public static NumberedName of(String name) {
        int start = name.length();
        while (start > 0 && name.length() - start < MOST_DIGITS && isDigit(name.charAt(start - 1))) {
            start--;
        }
        while (start < name.length() - 1 && name.charAt(start) == '0') {
            start++;
        }
        return start == name.length()
                ? new NumberedName(name, NONE)
                : new NumberedName(name.substring(0, start), Long.parseLong(name, start, name.length(), 10));
    }

    public String text() {
        return number == NONE ? stem : stem + number;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
