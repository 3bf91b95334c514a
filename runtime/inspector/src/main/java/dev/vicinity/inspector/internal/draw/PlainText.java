package dev.vicinity.inspector.internal.draw;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Makes any text fit to be drawn as it is written, within a width. */
public final class PlainText {
    /** jME reads a backslash as the start of a colour tag, so a private letter of the same shape stands in for it. */
    private static final char BACKSLASH = (char) 0xf8f0;

    private static final char REPLACEMENT = (char) 0xfffd;

    private PlainText() {}

    /** One line, with accents joined to their letters. jME can draw nothing beyond U+FFFF. */
    public static String escaped(String text) {
        StringBuilder plain = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().forEach(letter -> {
            if (letter == '\\') {
                plain.append(BACKSLASH);
            } else if (Character.isISOControl(letter)) {
                plain.append(' ');
            } else {
                plain.append(Character.isBmpCodePoint(letter) ? (char) letter : REPLACEMENT);
            }
        });
        return plain.toString();
    }

    public static String unescaped(String text) {
        return text.replace(BACKSLASH, '\\');
    }

    /** Escaped, and cut short with an ellipsis if need be. */
    public static String fitted(String text, int width, ToIntFunction<String> measure) {
        String plain = escaped(text);
        return fitting(plain, 0, width, measure) == plain.length()
                ? plain
                : plain.substring(0, fitting(plain, 0, width - measure.applyAsInt("…"), measure)) + "…";
    }

    /** Escaped, and broken between words where it can be. The last line ends in an ellipsis if more were needed. */
    public static List<String> wrapped(String text, int width, int mostLines, ToIntFunction<String> measure) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : (Iterable<String>) text.lines()::iterator) {
            String plain = escaped(paragraph);
            int start = 0;
            do {
                if (lines.size() == mostLines) {
                    lines.add(fitted(lines.remove(mostLines - 1) + "…", width, measure));
                    return lines;
                }
                int end = Math.min(plain.length(), Math.max(start + 1, fitting(plain, start, width, measure)));
                int space = end == plain.length() ? -1 : plain.lastIndexOf(' ', end);
                lines.add(plain.substring(start, space > start ? space : end));
                start = space > start ? space + 1 : end;
            } while (start < plain.length());
        }
        return lines;
    }

    private static int fitting(String text, int start, int width, ToIntFunction<String> measure) {
        int left = width;
        for (int end = start; end < text.length(); end++) {
            left -= measure.applyAsInt(text.substring(end, end + 1));
            if (left < 0) {
                return end;
            }
        }
        return text.length();
    }
}
