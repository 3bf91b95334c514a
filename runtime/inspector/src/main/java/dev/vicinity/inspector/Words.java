package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Label;
import java.awt.Color;
import java.util.List;

/** Text that stays within its box: one line in the middle of it, or several from its top. */
final class Words {
    private final Kit kit;
    private final Typeface face;
    private final Label label;
    private Box box;
    private String shown = "";
    private Color shownIn = Palette.CLEAR;

    Words(Kit kit, Node parent, Box box, Typeface face) {
        this.kit = kit;
        this.face = face;
        this.box = box;
        label = new Label("", Kit.STYLE);
        label.setFont(face.bitmapFont);
        label.setFontSize(face.getRenderedSize());
        kit.add(parent, label, box);
        moveTo(box, 1);
    }

    void show(String text, Color colour) {
        draw(PlainText.fitted(text, kit.pixels(box.width()), face::widthOf), colour);
    }

    void show(List<String> wrappedLines, Color colour) {
        draw(String.join("\n", wrappedLines), colour);
    }

    List<String> wrap(String text, int mostLines) {
        return PlainText.wrapped(text, kit.pixels(box.width()), mostLines, face::widthOf);
    }

    double lineHeight() {
        return face.getLineHeight() / kit.scale;
    }

    /** Centres this many lines between the top and the bottom of a box. */
    void moveTo(Box newBox, int lines) {
        box = newBox;
        double top = box.y() + (box.height() - lines * lineHeight()) / 2;
        // The lines are fitted already. Room to spare keeps jME from breaking them again.
        kit.place(label, new Box(box.x(), top, 2 * box.width(), (lines + 1) * lineHeight()));
    }

    private void draw(String text, Color colour) {
        if (!text.equals(shown) || !colour.equals(shownIn)) {
            shown = text;
            shownIn = colour;
            label.setText(text);
            label.setColor(kit.rgba(colour));
        }
    }
}
