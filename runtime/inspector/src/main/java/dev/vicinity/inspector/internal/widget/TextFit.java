package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.simsilica.lemur.Label;
import com.simsilica.lemur.component.AbstractGuiComponent;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.inspector.internal.draw.Typeface;
import java.util.List;

/** Cuts a label's text to the room that it has, and places it on whole pixels. Lemur's own centring blurs letters. */
final class TextFit extends AbstractGuiComponent {
    private final Label label;
    private final Typeface face;
    private final boolean centred;
    private final int margins;
    private List<String> lines = List.of();
    private int width;

    /** {@code margins} are the pixels of the label's width that the text leaves free. */
    TextFit(Label label, Typeface face, boolean centred, int margins) {
        this.label = label;
        this.face = face;
        this.centred = centred;
        this.margins = margins;
        label.setFont(face.bitmapFont);
        label.setFontSize(face.getRenderedSize());
        // The icon's place is between the background and the text.
        label.setIcon(this);
    }

    void show(List<String> newLines) {
        if (!newLines.equals(lines)) {
            lines = newLines;
            fit();
        }
    }

    @Override
    public void calculatePreferredSize(Vector3f size) {}

    @Override
    public void reshape(Vector3f corner, Vector3f size) {
        if (width != (int) size.x) {
            width = (int) size.x;
            fit();
        }
        int spare = (int) size.y - lines.size() * face.getLineHeight();
        corner.addLocal(
                centred ? Math.floorDiv(width - face.widthOf(label.getText()), 2) : 0,
                -Math.floorDiv(centred ? spare : spare + 1, 2),
                0.1f);
        // The lines fit already. Room to spare keeps jME from breaking them again.
        size.set(2f * width + face.getLineHeight(), (lines.size() + 1f) * face.getLineHeight(), size.z);
    }

    private void fit() {
        label.setText(String.join(
                "\n",
                lines.stream()
                        .map(line -> PlainText.fitted(line, width - margins, face::widthOf))
                        .toList()));
    }
}
