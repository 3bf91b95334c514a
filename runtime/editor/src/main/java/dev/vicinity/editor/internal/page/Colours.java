package dev.vicinity.editor.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.awt.Color;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The control of a colour. */
final class Colours {
    private static final List<String> OFFERED = List.of(
            "#ffffff", "#d9d4c7", "#a3a39e", "#6b6b68", "#3a3a3a", "#101010", "#ffe9c4", "#e0c48f", "#b39b72",
            "#a87848", "#6f4b2f", "#4a2e1c", "#ffd8c8", "#ff8a70", "#d04838", "#f29b3c", "#f2c230", "#fff2b8",
            "#d8ffd8", "#9acd5a", "#4a8e47", "#3f7a70", "#48a8b0", "#bfe6ff", "#80c0ff", "#3c6cc0", "#2c3470",
            "#9858b0", "#e07fb8", "#682848");
    private static final int IN_A_ROW = 6;

    private Colours() {}

    static boolean isOne(@Nullable Object value) {
        return value instanceof String text
                ? text.matches("#\\p{XDigit}{6}(\\p{XDigit}{2})?")
                : value instanceof Table table
                        && !table.isEmpty()
                        && table.names().size() == table.size()
                        && List.of("r", "g", "b", "a").containsAll(table.names());
    }

    /** A swatch that opens some to choose from, and a field for any other. An empty field sets null. */
    static List<Part> parts(@Nullable Object value, Color ink, Popups popups, Consumer<@Nullable String> set) {
        String text = value == null ? "" : hexOf(value);
        return List.of(
                new Part.Swatch(
                        36,
                        value == null ? Palette.LINE : colourOf(text),
                        () -> popups.menu(lines -> offer(lines, set))),
                new Part.Field(0, text, ink, typed -> set.accept(typed.isBlank() ? null : read(typed))));
    }

    private static String read(String typed) {
        String digits = typed.strip().replaceFirst("^#", "");
        String hex = "#" + (digits.length() == 3 ? digits.replaceAll("\\p{XDigit}", "$0$0") : digits);
        if (!isOne(hex)) {
            throw InputException.expected("a colour such as #b39b72", typed);
        }
        return hex;
    }

    private static void offer(Lines lines, Consumer<@Nullable String> set) {
        for (int first = 0; first < OFFERED.size(); first += IN_A_ROW) {
            lines.add(OFFERED.subList(first, first + IN_A_ROW).stream()
                    .<Part>map(hex -> new Part.Swatch(0, colourOf(hex), () -> set.accept(hex)))
                    .toList());
        }
    }

    private static Color colourOf(String hex) {
        return isOne(hex) ? Color.decode(hex.substring(0, "#rrggbb".length())) : Palette.LINE;
    }

    private static String hexOf(Object value) {
        if (!(value instanceof Table table)) {
            return value.toString();
        }
        StringBuilder hex = new StringBuilder("#");
        for (int i = 0; i < 4; i++) {
            Object channel = requireNonNullElse(
                    table.get("rgba".substring(i, i + 1)), requireNonNullElse(table.get(i + 1), i < 3 ? 0.0 : ""));
            if (channel instanceof Double amount) {
                hex.append(HexFormat.of().toHexDigits((byte) Math.round(255 * Math.max(0, Math.min(amount, 1)))));
            }
        }
        return hex.toString();
    }
}
