package dev.vicinity.internal.reference;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A list of texts that are seldom read, each kept as what sets it apart from the one before. */
final class SimilarTexts {
    private final StringBuilder middles = new StringBuilder();

    /** For each text: how much of its start and of its end it shares, and the length of the rest. */
    private final IntArrayList lengths = new IntArrayList();

    private String last = "";

    void add(String text) {
        int most = Math.min(text.length(), last.length());
        int start = 0;
        while (start < most && text.charAt(start) == last.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < most && text.charAt(text.length() - 1 - end) == last.charAt(last.length() - 1 - end)) {
            end++;
        }
        middles.append(text, start, text.length() - end);
        lengths.add(start);
        lengths.add(end);
        lengths.add(text.length() - start - end);
        last = text;
    }

    /** It goes through all those before. */
    String get(int index) {
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (int i = 0; i <= index; i++) {
            int to = from + lengths.getInt(3 * i + 2);
            text.replace(lengths.getInt(3 * i), text.length() - lengths.getInt(3 * i + 1), middles.substring(from, to));
            from = to;
        }
        return text.toString();
    }
}
