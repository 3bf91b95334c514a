package dev.vicinity.editor.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * The names, keys and types in one file, or one that is sought. Their marks are short hashes: of each whole text, and of every
 * three letters in it. Only a file with all the marks of a sought text can have it, and its {@link #bytes} then tell if it does.
 */
final class Words {
    private static final int LETTERS_OF_A_MARK = 3;
    private static final int MARKS_OF_A_KIND = 1 << 16;
    private static final int LETTERS = 0;
    private static final int WHOLE = 1;
    private static final int KEY = 2;
    private static final int LINK = 3;

    private final Set<String> seen = new HashSet<>();
    private final StringBuilder all = new StringBuilder();
    private final BitSet marks = new BitSet();

    /** With no regard to case, or to how accents are stored. */
    static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** To seek a text that may be part of another. One that is very short has no marks. */
    static Words part(String text) {
        Words part = new Words();
        part.addLetters(plain(text));
        return part;
    }

    /** To seek a key. Its one mark is rarer than any of its letters', which would only slow the query. */
    static Words key(String key) {
        Words whole = new Words().add(key);
        whole.marks.clear();
        return whole.addKey(key);
    }

    /** The same for the name in a link. */
    static Words link(String name) {
        Words whole = new Words().add(name);
        whole.marks.clear();
        return whole.addLink(name);
    }

    Words add(String text) {
        if (seen.add(text)) {
            String plain = plain(text);
            all.append(all.isEmpty() ? "\n" : "");
            addLetters(plain);
            all.append('\n');
            mark(WHOLE, plain.hashCode());
        }
        return this;
    }

    Words addKey(String key) {
        mark(KEY, key.hashCode());
        return add(key);
    }

    /** The name by which a link gives its target. */
    Words addLink(String name) {
        mark(LINK, name.hashCode());
        return add(name);
    }

    byte[] bytes() {
        return all.toString().getBytes(UTF_8);
    }

    /** As words for SQLite's full-text index, where they are also the query for the rows that have them all. */
    String marks() {
        StringBuilder text = new StringBuilder();
        marks.stream()
                .forEach(mark ->
                        text.append(Integer.toString(mark, Character.MAX_RADIX)).append(' '));
        return text.toString();
    }

    private void addLetters(String plain) {
        all.append(plain);
        for (int i = 0; i + LETTERS_OF_A_MARK <= plain.length(); i++) {
            mark(LETTERS, (plain.charAt(i) * 1021 + plain.charAt(i + 1)) * 1021 + plain.charAt(i + 2));
        }
    }

    private void mark(int kind, int hash) {
        marks.set(kind * MARKS_OF_A_KIND + (HashCommon.murmurHash3(hash) & (MARKS_OF_A_KIND - 1)));
    }
}
