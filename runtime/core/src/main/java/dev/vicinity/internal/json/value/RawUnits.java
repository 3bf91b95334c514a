package dev.vicinity.internal.json.value;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries lone surrogates, which stand for a script's raw bytes, through JSON tools that refuse or replace them. Each is
 * written as U+FDD0, which Unicode keeps out of all text, and its four hex digits.
 */
public final class RawUnits {
    private static final char MARK = 0xFDD0;
    private static final Pattern MARKED = Pattern.compile(MARK + "([0-9a-f]{4})");

    private RawUnits() {}

    /** Takes finished JSON, where they can only be within strings. */
    public static String escape(String json) {
        StringBuilder escaped = new StringBuilder(json.length());
        json.codePoints().forEach(point -> {
            if (point == MARK || Character.getType(point) == Character.SURROGATE) {
                escaped.append("\\ufdd0").append(HexFormat.of().toHexDigits((char) point));
            } else {
                escaped.appendCodePoint(point);
            }
        });
        return escaped.toString();
    }

    /** Takes a string that has been read. */
    public static String restore(String text) {
        return text.indexOf(MARK) < 0
                ? text
                : MARKED.matcher(text)
                        .replaceAll(unit -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(unit.group(1)))));
    }
}
