package dev.vicinity.inspector;

import com.jme3.scene.Node;
import java.util.ArrayList;
import java.util.List;

/** Paragraphs that are wrapped to a box and scroll in it. */
final class TextPane {
    private static final double LINE = 18;
    private static final int MOST_LINES_OF_A_PARAGRAPH = 200;

    private final List<Words> rows = new ArrayList<>();
    private final Scrollbar scrollbar;
    private final List<Paragraph> lines = new ArrayList<>();
    private List<Paragraph> paragraphs = List.of();

    TextPane(Kit kit, Node parent, Box box) {
        int count = Math.max(1, (int) (box.height() / LINE));
        scrollbar = new Scrollbar(kit, parent, box, count);
        for (int i = 0; i < count; i++) {
            rows.add(new Words(kit, parent, box.part(0, i * LINE, box.width() - Scrollbar.WIDTH, LINE), kit.body));
        }
    }

    void setText(List<Paragraph> text) {
        if (!text.equals(paragraphs)) {
            paragraphs = text;
            lines.clear();
            for (Paragraph paragraph : text) {
                for (String line : rows.get(0).wrap(paragraph.text(), MOST_LINES_OF_A_PARAGRAPH)) {
                    lines.add(new Paragraph(line, paragraph.colour()));
                }
            }
            scrollbar.setRows(lines.size());
        }
    }

    void scrollToEnd() {
        scrollbar.scrollTo(lines.size());
    }

    void refresh() {
        for (int i = 0; i < rows.size(); i++) {
            int at = scrollbar.firstRow() + i;
            Paragraph line = at < lines.size() ? lines.get(at) : new Paragraph("", Palette.TEXT);
            rows.get(i).show(line.text(), line.colour());
        }
    }
}
