package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.map.MapState;
import dev.vicinity.inspector.internal.model.Changes;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.Tooltips;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.option.Tuning.Scope;
import java.util.ArrayList;
import java.util.List;

/** The knobs under their tabs. There are widgets only for the rows in sight, however many sources and layers there are. */
public final class KnobList {
    public static final double ROW = 42;
    public static final double TABS = 36;
    public static final double GUTTER = DialControls.GUTTER;

    private static final List<Scope> SCOPES = List.of(Scope.WORLD, Scope.SOURCE, Scope.LAYER);
    private static final List<String> TITLES = List.of("World", "Sources", "Layers");

    /** Has the gutter of the dials to the left of the tabs, and the scroll bar to their right. */
    public final Strip panel;

    private record Slot(DialView dial, HeadingView heading, LayerView layer, Overlay all) {}

    private final Workspace workspace;
    private final KnobState state;
    private final List<Chip> tabs = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final ScrollPane scroller;

    public KnobList(WidgetKit kit, Tooltips tips, Workspace workspace, KnobState state, MapState map, int rows) {
        this.workspace = workspace;
        this.state = state;
        KnobContext context = new KnobContext(kit, tips, workspace, state, map);
        Strip list = kit.column();
        for (int i = 0; i < rows; i++) {
            DialView dial = new DialView(context);
            HeadingView heading = new HeadingView(context);
            LayerView layer = new LayerView(context);
            slots.add(new Slot(dial, heading, layer, new Overlay(dial.panel, heading.panel, layer.panel)));
            list.fill(slots.get(i).all());
        }
        scroller = new ScrollPane(kit, list, rows);
        Strip strip = kit.row().plate(Palette.WELL, WidgetKit.CORNER + 1).padding(2, 2);
        for (Scope scope : SCOPES) {
            Chip tab = new Chip(kit, "", Chip.Look.QUIET, () -> {
                state.scope = scope;
                scroller.scrollTo(0);
            });
            tabs.add(tab);
            strip.fill(tab);
        }
        Strip head = kit.row().padding(0, GUTTER, 8, ScrollPane.BAR_WIDTH).fill(strip);
        panel = kit.column().add(head, TABS).add(scroller, rows * ROW);
    }

    public void refresh() {
        for (int i = 0; i < tabs.size(); i++) {
            String mark = SCOPES.get(i) != state.scope && workspace.changes.anyUnsavedIn(SCOPES.get(i)) ? " •" : "";
            tabs.get(i).show(TITLES.get(i) + mark, SCOPES.get(i) == state.scope ? Chip.Look.CHOSEN : Chip.Look.QUIET);
        }
        List<Row> rows = new KnobRows(workspace.streaming(), state.unfolded).rows(state.scope);
        Changes.Reading reading = workspace.changes.read();
        scroller.setRows(rows.size());
        for (int i = 0; i < slots.size(); i++) {
            int at = scroller.firstRow() + i;
            Row row = at < rows.size() ? rows.get(at) : null;
            Slot slot = slots.get(i);
            if (row instanceof Row.Dial dial) {
                slot.dial().show(dial, reading);
            } else {
                slot.dial().controls.stopTyping();
            }
            if (row instanceof Row.Layer layer) {
                slot.layer().show(layer, reading);
            } else {
                slot.layer().controls.stopTyping();
            }
            slot.all().setVisible(slot.layer().panel, row instanceof Row.Layer);
            if (row instanceof Row.Heading heading) {
                slot.heading().show(heading);
            }
            slot.all().setVisible(slot.dial().panel, row instanceof Row.Dial);
            slot.all().setVisible(slot.heading().panel, row instanceof Row.Heading);
        }
    }
}
