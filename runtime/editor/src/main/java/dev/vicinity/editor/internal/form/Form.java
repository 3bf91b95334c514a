package dev.vicinity.editor.internal.form;

import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lines that scroll. It has widgets only for those in sight. */
public final class Form {
    public static final double LINE = 26;
    private static final double CONTROL = 23;

    public final Panel panel;
    private final WidgetKit kit;
    private final double width;
    private final List<Row> rows = new ArrayList<>();
    private final ScrollPane scroller;

    /** The size is in points, with the bar that scrolls it. */
    public Form(WidgetKit kit, double width, double height, Consumer<Runnable> runner) {
        this.kit = kit;
        this.width = width - ScrollPane.BAR_WIDTH;
        Strip list = kit.column();
        for (int i = 0; i < Math.max(1, (int) ((height + 0.01) / LINE)); i++) {
            rows.add(new Row(kit, CONTROL, runner));
            list.add(rows.get(i).panel, CONTROL).gap(LINE - CONTROL);
        }
        scroller = new ScrollPane(kit, list, rows.size());
        panel = scroller;
    }

    /** To be filled and then shown. */
    public Lines lines() {
        return new Lines(kit, width);
    }

    public void show(Lines lines) {
        scroller.setRows(lines.count());
        for (int i = 0; i < rows.size(); i++) {
            int line = scroller.firstRow() + i;
            rows.get(i).show(line < lines.count() ? lines.line(line) : List.of());
        }
    }

    public void scrollToTop() {
        scroller.scrollTo(0);
    }

    public void scrollBy(double notches) {
        scroller.scrollTo(scroller.firstRow() - 3 * notches);
    }

    /** Those in sight, in order. */
    public Stream<Control> controls() {
        return rows.stream().flatMap(row -> row.controls().stream());
    }
}
