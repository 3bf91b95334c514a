package dev.vicinity.editor.internal.form;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.widget.Chip;
import java.awt.Color;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** One control of a line. A width of 0 takes an equal share of what is left. */
public sealed interface Part {
    double width();

    record Text(double width, String text, Color colour, boolean isStrong) implements Part {}

    record Button(double width, String text, Chip.Look look, Runnable action) implements Part {}

    /** A row of a list, with a remark at its right. */
    record Entry(double width, String text, String remark, boolean isChosen, Runnable action) implements Part {}

    /** A value, which is given on Enter or when the field is left. */
    record Field(double width, String text, Color colour, Consumer<String> entered) implements Part {}

    /** A text that is given as it is typed. {@code prompt} shows while it is empty. */
    record Filter(double width, String text, String prompt, Consumer<String> changed, Runnable entered)
            implements Part {}

    record Swatch(double width, Color colour, Runnable action) implements Part {}

    static Part label(double width, String text) {
        return new Text(width, text, Palette.MUTED, false);
    }

    static Part text(String text) {
        return new Text(0, text, Palette.TEXT, false);
    }

    static Part heading(String text) {
        return new Text(0, text, Palette.TEXT, true);
    }

    static Part gap(double width) {
        return label(width, "");
    }

    static Part button(double width, String text, Runnable action) {
        return new Button(width, text, Chip.Look.PLAIN, action);
    }

    static Part quiet(double width, String text, Runnable action) {
        return new Button(width, text, Chip.Look.QUIET, action);
    }

    static Part toggle(double width, String text, boolean isOn, Runnable action) {
        return new Button(width, text, Chip.Look.litIf(isOn), action);
    }

    static Part field(double width, String text, Consumer<String> entered) {
        return new Field(width, text, Palette.TEXT, entered);
    }

    static Part number(double width, double value, DoubleConsumer entered) {
        return field(width, Numbers.show(value), text -> entered.accept(Numbers.read(text)));
    }
}
