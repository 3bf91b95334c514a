package dev.vicinity.editor.index;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Consumer;

/** The texts by which entities are found. */
final class Words {
    private static final int LONGEST = 48;
    private static final int MOST_OF_A_TEXT = 6;

    private Words() {}

    /** With no regard to case, or to how accents are stored. */
    static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** As the index has it. */
    static String term(String text) {
        String plain = plain(text);
        return plain.codePointCount(0, plain.length()) > LONGEST
                ? plain.substring(0, plain.offsetByCodePoints(0, LONGEST))
                : plain;
    }

    /** The text, and its rest from each further word on, so that any word is the start of a term. */
    static void terms(String text, Consumer<String> visitor) {
        for (int i = 0, found = 0; i < text.length() && found < MOST_OF_A_TEXT; i++) {
            if (i == 0 || beginsAWord(text.charAt(i - 1), text.charAt(i))) {
                visitor.accept(term(text.substring(i)));
                found++;
            }
        }
    }

    private static boolean beginsAWord(char before, char letter) {
        return Character.isLetterOrDigit(letter)
                && (!Character.isLetterOrDigit(before)
                        || (Character.isLowerCase(before) && Character.isUpperCase(letter)));
    }
}
