package dev.vicinity.editor.session;

import java.util.List;

/**
 * Something that the user must answer before going on.
 *
 * @param answers the last is the one that Enter gives
 * @param mayBeLeft whether Escape closes it with no answer
 */
public record Question(String title, List<String> lines, List<Answer> answers, boolean mayBeLeft) {
    public record Answer(String label, Runnable action) {}
}
