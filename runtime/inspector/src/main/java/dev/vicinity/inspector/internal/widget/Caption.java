package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.simsilica.lemur.Label;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.inspector.internal.draw.Typeface;
import java.awt.Color;
import java.util.List;

/** Text that stays within its width, midway between its top and its bottom. */
public final class Caption extends Label {
    private final WidgetKit kit;
    private final Typeface face;
    private final TextFit fit;
    private Color shownIn = Palette.CLEAR;

    public Caption(WidgetKit kit, Typeface face) {
        super("", WidgetKit.STYLE);
        this.kit = kit;
        this.face = face;
        fit = new TextFit(this, face, false, 0);
        setPreferredSize(new Vector3f(0, face.getLineHeight(), 0));
    }

    /** Shows one line, which ends in an ellipsis if it is too long. */
    public Caption show(String text, Color colour) {
        show(List.of(text), colour);
        return this;
    }

    /** Breaks the text into lines of a width in points, and asks the layout for the height that they need. */
    public void showWrapped(String text, double width, int mostLines, Color colour) {
        List<String> lines = PlainText.wrapped(text, kit.pixels(width), mostLines, face::widthOf);
        show(lines, colour);
        Vector3f size = new Vector3f(0, (float) lines.size() * face.getLineHeight(), 0);
        if (!size.equals(getPreferredSize())) {
            setPreferredSize(size);
        }
    }

    public double lineHeight() {
        return face.getLineHeight() / kit.scale;
    }

    private void show(List<String> lines, Color colour) {
        fit.show(lines);
        if (!colour.equals(shownIn)) {
            shownIn = colour;
            setColor(kit.rgba(colour));
        }
    }
}
