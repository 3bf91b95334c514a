package dev.vicinity.inspector.internal.screen;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Paragraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** What was typed at the console, and what came of it. */
final class Transcript {
    static final int MOST_KEPT = 200;
    static final int LONGEST_ANSWER = 10_000;

    private final List<Paragraph> paragraphs = new ArrayList<>();
    private final List<String> commands = new ArrayList<>();
    private int recalled;
    private String draft = "";

    void run(String command, UnaryOperator<String> evaluator) {
        if (command.isBlank()) {
            return;
        }
        commands.remove(command);
        keep(commands, command);
        recalled = commands.size();
        keep(paragraphs, new Paragraph("> " + command, Palette.MUTED));
        try {
            String answer = evaluator.apply(command);
            if (!answer.isEmpty()) {
                keep(paragraphs, new Paragraph(shortened(answer), Palette.TEXT));
            }
        } catch (RuntimeException e) {
            String message = Objects.requireNonNullElse(e.getMessage(), e.toString());
            keep(paragraphs, new Paragraph("error: " + shortened(message), Palette.AMBER));
        }
    }

    /** The command before (-1) or after (1) the one that is shown. After the last comes what was being typed. */
    String recall(int direction, String shown) {
        if (recalled == commands.size()) {
            draft = shown;
        }
        recalled = Math.max(0, Math.min(recalled + direction, commands.size()));
        return recalled == commands.size() ? draft : commands.get(recalled);
    }

    List<Paragraph> paragraphs() {
        return List.copyOf(paragraphs);
    }

    private static String shortened(String text) {
        return text.length() > LONGEST_ANSWER ? text.substring(0, LONGEST_ANSWER) + "…" : text;
    }

    private static <T> void keep(List<T> list, T item) {
        list.add(item);
        if (list.size() > MOST_KEPT) {
            list.remove(0);
        }
    }
}
