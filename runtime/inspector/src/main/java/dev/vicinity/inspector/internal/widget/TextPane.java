package dev.vicinity.inspector.internal.widget;

import com.simsilica.lemur.Container;
import com.simsilica.lemur.component.BorderLayout;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Paragraph;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.inspector.internal.draw.Typeface;
import java.util.ArrayList;
import java.util.List;

/** Paragraphs that are wrapped to the pane's width and scroll in it. */
public final class TextPane extends Container {
    private static final double LINE = 18;
    private static final int MOST_LINES_OF_A_PARAGRAPH = 200;

    private final Typeface face;
    private final List<Caption> rows = new ArrayList<>();
    private final ScrollPane scroller;
    private final List<Paragraph> lines = new ArrayList<>();
    private List<Paragraph> paragraphs = List.of();
    private boolean toTheEnd;

    /** The width in pixels that the lines were broken for, or -1 if the text has changed since. */
    private int wrappedTo = -1;

    public TextPane(WidgetKit kit, int linesShown) {
        super(new BorderLayout(), WidgetKit.STYLE);
        setBackground(null);
        face = kit.body;
        Strip list = kit.column();
        for (int i = 0; i < linesShown; i++) {
            rows.add(new Caption(kit, face));
            list.add(rows.get(i), LINE);
        }
        scroller = addChild(new ScrollPane(kit, list, linesShown));
    }

    public void setText(List<Paragraph> text) {
        if (!text.equals(paragraphs)) {
            paragraphs = text;
            wrappedTo = -1;
        }
    }

    public void scrollToEnd() {
        toTheEnd = true;
    }

    public void refresh() {
        int width = (int) rows.get(0).getSize().x;
        if (width != wrappedTo) {
            wrap(width);
        }
        if (toTheEnd) {
            toTheEnd = false;
            scroller.scrollTo(lines.size());
        }
        for (int i = 0; i < rows.size(); i++) {
            int at = scroller.firstRow() + i;
            Paragraph line = at < lines.size() ? lines.get(at) : new Paragraph("", Palette.TEXT);
            rows.get(i).show(line.text(), line.colour());
        }
    }

    private void wrap(int width) {
        wrappedTo = width;
        lines.clear();
        for (Paragraph paragraph : paragraphs) {
            for (String line : PlainText.wrapped(paragraph.text(), width, MOST_LINES_OF_A_PARAGRAPH, face::widthOf)) {
                lines.add(new Paragraph(line, paragraph.colour()));
            }
        }
        scroller.setRows(lines.size());
    }
}
