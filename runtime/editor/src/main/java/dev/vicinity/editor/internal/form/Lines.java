package dev.vicinity.editor.internal.form;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;

/** The lines of a form, as they are being described. */
public final class Lines {
    private static final int MOST_OF_A_PARAGRAPH = 12;

    private final List<List<Part>> all = new ArrayList<>();
    private final WidgetKit kit;
    private final double width;

    /** {@code width} is what paragraphs are wrapped to. */
    public Lines(WidgetKit kit, double width) {
        this.kit = kit;
        this.width = width;
    }

    public Lines add(Part... parts) {
        return add(List.of(parts));
    }

    public Lines add(List<Part> parts) {
        all.add(parts);
        return this;
    }

    public Lines paragraph(String text, Color colour) {
        PlainText.wrapped(text, kit.pixels(width - 4), MOST_OF_A_PARAGRAPH, kit.body::widthOf)
                .forEach(line -> add(new Part.Text(0, PlainText.unescaped(line), colour, false)));
        return this;
    }

    public Lines note(String text) {
        return paragraph(text, Palette.SUBDUED);
    }

    public List<Part> line(int index) {
        return all.get(index);
    }

    public int count() {
        return all.size();
    }
}
