package dev.vicinity.inspector;

import com.jme3.scene.Node;
import dev.vicinity.option.Tuning.Scope;
import java.util.ArrayList;
import java.util.List;

/** The knobs under their tabs. There are widgets only for the rows in sight, however many sources and layers there are. */
final class KnobList {
    static final double ROW = 42;
    static final double TABS = 36;

    private static final List<Scope> SCOPES = List.of(Scope.WORLD, Scope.SOURCE, Scope.LAYER);
    private static final List<String> TITLES = List.of("World", "Sources", "Layers");

    private final Node parent;
    private final Bench bench;
    private final List<Chip> tabs = new ArrayList<>();
    private final List<DialView> dials = new ArrayList<>();
    private final List<HeadingView> headings = new ArrayList<>();
    private final Scrollbar scrollbar;

    KnobList(Kit kit, Node parent, Bench bench, Box box, int rows) {
        this.parent = parent;
        this.bench = bench;
        Box list = box.part(0, TABS, box.width() + Scrollbar.WIDTH, rows * ROW);
        scrollbar = new Scrollbar(kit, parent, list, rows);
        Box strip = box.part(0, 0, box.width(), 28);
        kit.plate(parent, strip, Palette.WELL, Kit.CORNER + 1);
        double width = (strip.width() - 4) / SCOPES.size();
        for (int i = 0; i < SCOPES.size(); i++) {
            Scope scope = SCOPES.get(i);
            tabs.add(new Chip(kit, parent, strip.part(2 + i * width, 2, width, 24), "", Chip.Look.QUIET, () -> {
                bench.scope = scope;
                scrollbar.scrollTo(0);
            }));
        }
        for (int i = 0; i < rows; i++) {
            Box row = list.part(0, i * ROW, box.width(), ROW);
            dials.add(new DialView(kit, bench, row));
            headings.add(new HeadingView(kit, bench, row));
        }
    }

    void refresh() {
        for (int i = 0; i < tabs.size(); i++) {
            tabs.get(i).show(TITLES.get(i), SCOPES.get(i) == bench.scope ? Chip.Look.CHOSEN : Chip.Look.QUIET);
        }
        List<Row> rows = new Sheet(bench.streaming, bench.unfolded).rows(bench.scope);
        scrollbar.setRows(rows.size());
        for (int i = 0; i < dials.size(); i++) {
            int at = scrollbar.firstRow() + i;
            Row row = at < rows.size() ? rows.get(at) : null;
            if (row instanceof Row.Dial dial) {
                dials.get(i).show(dial);
                parent.attachChild(dials.get(i).node);
            } else {
                dials.get(i).hide();
            }
            Kit.showIf(row instanceof Row.Heading, parent, headings.get(i).node);
            if (row instanceof Row.Heading heading) {
                headings.get(i).show(heading);
            }
        }
    }
}
