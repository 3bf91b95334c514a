package dev.vicinity.internal.why;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers and names as a sentence has them. */
final class Words {
    private Words() {}

    /** To a tenth of a metre, but never 0 for a distance that is not. */
    static String metres(double distance) {
        return Values.describe(distance > 0 ? Math.max(Math.rint(distance * 10) / 10, 0.1) : 0.0) + " m";
    }

    static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    static String source(String name) {
        return name.isEmpty() ? "an unnamed source" : "the source " + Values.describe(name);
    }

    static String cell(CellKey key, String layer) {
        return "cell " + key + " of layer " + Values.describe(layer);
    }

    static String names(List<String> names) {
        return names.stream().limit(3).map(Values::describe).collect(Collectors.joining(", "))
                + (names.size() > 3 ? " and " + (names.size() - 3) + " more" : "");
    }

    static String sentence(String clause) {
        return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
    }
}
