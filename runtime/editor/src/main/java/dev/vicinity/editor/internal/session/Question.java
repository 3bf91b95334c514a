package dev.vicinity.editor.internal.session;

import java.util.ArrayList;
import java.util.List;

/**
 * Something that the user must answer before going on.
 *
 * @param answers the last is the one that Enter gives
 * @param mayBeLeft whether Escape closes it with no answer
 */
public record Question(String title, List<String> lines, List<Answer> answers, boolean mayBeLeft) {
    private static final int MOST_LISTED = 8;

    public record Answer(String label, Runnable action) {}

    /** As many lines as fit. */
    static List<String> listed(List<String> all) {
        List<String> lines = new ArrayList<>(all.subList(0, Math.min(MOST_LISTED, all.size())));
        if (all.size() > lines.size()) {
            lines.add("and " + (all.size() - lines.size()) + " more");
        }
        return lines;
    }
}
