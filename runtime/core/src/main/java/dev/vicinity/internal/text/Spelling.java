package dev.vicinity.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the known name that a misspelt one was meant to be. Case plays no part. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 100;
    private static final int LETTERS_FOR_AN_EDIT = 3;
    private static final int SHORTEST_PART = 3;
    private static final int SHORTEST_WITH_A_SLIP = 4;
    private static final int MOST_LISTED = 40;
    private static final int MOST_LISTED_BESIDE_AN_OFFER = 4;
    private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

    private Spelling() {}

    /** What follows "unknown name" in a message: a known one that is near, or else a list of them. */
    public static String advice(String name, Collection<String> known, UnaryOperator<String> quote) {
        if (known.isEmpty()) {
            return "; there is none to choose from";
        }
        String list = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", ", " (known: ", ""))
                + (known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more)" : ")");
        boolean few = known.size() > 1 && known.size() <= MOST_LISTED_BESIDE_AN_OFFER;
        return nearest(name, known)
                .map(near -> "; did you mean " + quote.apply(near) + "?" + (few ? list : ""))
                .orElse(list);
    }

    /** Whether two names of some length differ only in case, or by one letter or one swap of neighbours. */
    public static boolean isSlip(String name, String known) {
        return name.equalsIgnoreCase(known)
                || (Math.max(name.length(), known.length()) >= SHORTEST_WITH_A_SLIP
                        && EDITS.apply(compared(name), compared(known)) <= 1);
    }

    private static Optional<String> nearest(String name, Collection<String> known) {
        String typed = compared(name);
        return known.stream()
                .filter(each -> isNear(typed, compared(each)))
                .min(Comparator.comparing((String each) -> EDITS.apply(typed, compared(each)))
                        .thenComparing(each -> !each.regionMatches(true, 0, typed, 0, 1)));
    }

    /** A prefix that both have, such as "--" or "@builtin::meshes.", makes them no more alike. */
    private static boolean isNear(String typed, String known) {
        int prefix = 0;
        for (int i = 0; i < Math.min(typed.length(), known.length()) && typed.charAt(i) == known.charAt(i); i++) {
            prefix = ".:/-".indexOf(typed.charAt(i)) >= 0 ? i + 1 : prefix;
        }
        String given = typed.substring(prefix);
        String wanted = known.substring(prefix);
        int longer = Math.max(given.length(), wanted.length());
        return EDITS.apply(given, wanted) <= longer / LETTERS_FOR_AN_EDIT
                || (given.length() >= SHORTEST_PART && wanted.contains(given))
                || (wanted.length() >= Math.max(SHORTEST_PART, longer / 2) && given.startsWith(wanted));
    }

    private static String compared(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }
}
