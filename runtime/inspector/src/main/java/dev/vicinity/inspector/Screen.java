package dev.vicinity.inspector;

import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;

/** All the widgets, laid out for one size of window: a column on the right, and a strip along the bottom. */
final class Screen {
    private static final double COLUMN = 368;
    private static final double MARGIN = 14;
    private static final double HEADER = 48;
    private static final double TALLEST_MAP = 440;
    private static final int FEWEST_ROWS = 6;

    /** Seconds between readings while the designer only watches. */
    private static final double QUICK = 0.125;

    private static final double SLOW = 1;

    final Kit kit;
    final Node root = new Node("tuning panel");

    private final PanelState state;
    private final Bench bench;
    private final Strip column;
    private final Words status;
    private final Chip revert;
    private final Chip save;
    private final KnobList knobs;
    private final MapView map;
    private final Dock dock;
    private final Card notice;
    private final Card explanation;
    private final QuestionView question;
    private double sinceQuick = QUICK;
    private double sinceSlow = SLOW;
    private boolean touched;

    Screen(Kit kit, PanelState state, Runnable close) {
        this.kit = kit;
        this.state = state;
        bench = state.bench;
        status = new Words(kit, kit.small);
        revert = new Chip(kit, "", Chip.Look.IDLE, () -> bench.attempt("Not reverted", bench.changes::revert));
        save = new Chip(kit, "", Chip.Look.IDLE, bench::save);
        Words title = new Words(kit, kit.title).show("Streaming", Palette.TEXT);
        Strip buttons =
                kit.row().padding(11, 6, 11, 0).fill(revert).gap(4).fill(save).gap(4);
        buttons.add(new Chip(kit, "×", Chip.Look.QUIET, close), 26);
        Strip header = kit.row()
                .padding(0, MARGIN, 0, MARGIN - 2)
                .fill(kit.column().gap(6).add(title, 20).add(status, 16))
                .add(buttons, 172);

        double spare = kit.window.height() - HEADER - KnobList.TABS;
        int rows = Math.max(FEWEST_ROWS, (int) Math.ceil((spare - TALLEST_MAP) / KnobList.ROW));
        knobs = new KnobList(kit, bench, state.knobs, rows);
        knobs.panel.padding(0, MARGIN - DialView.GUTTER, 0, MARGIN - Scrollbar.WIDTH);
        map = new MapView(kit, bench, state.map);
        Strip lower = kit.column().padding(4, MARGIN, 6, MARGIN).add(kit.plate(Palette.LINE, 0), 1);
        lower.gap(8).fill(map.panel);
        column = kit.column()
                .plate(Palette.PANEL, 0)
                .add(header, HEADER)
                .add(knobs.panel)
                .fill(lower);

        dock = new Dock(kit, state);
        explanation = new Card(kit, false, () -> state.map.picked = null);
        notice = new Card(kit, true, () -> bench.notice = null);
        Strip view =
                kit.column().fill(new Overlay(explanation.panel, notice.panel)).add(dock.panel);
        question = new QuestionView(kit, bench);
        Overlay all = new Overlay(kit.row().fill(view).add(column, COLUMN), question.panel);
        kit.fillWindow(all);
        root.attachChild(all);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        root.setCullHint(Spatial.CullHint.Never);
    }

    /** Whether a pixel of the window is the panel's. */
    boolean covers(int x, int y) {
        return bench.question.isOpen()
                || Kit.covers(column, x, y)
                || Kit.covers(dock.panel, x, y)
                || notice.covers(x, y)
                || explanation.covers(x, y);
    }

    /** Input is answered in the same frame. */
    void touch() {
        touched = true;
    }

    void update(float seconds, Viewpoint viewpoint) {
        sinceQuick += seconds;
        sinceSlow += seconds;
        if (sinceSlow >= SLOW) {
            sinceSlow = 0;
            dock.diagnose();
            dock.weighArt();
        }
        if (sinceQuick >= QUICK) {
            sinceQuick = 0;
            touched = true;
            dock.plot();
        }
        if (touched) {
            touched = false;
            refresh(viewpoint);
            // Lays out what has changed. No widget changes between refreshes, so other frames skip the walk.
            root.updateLogicalState(seconds);
        }
        root.updateGeometricState();
    }

    private void refresh(Viewpoint viewpoint) {
        int unsaved = bench.changes.unsaved().knobs().size();
        status.show(
                unsaved == 0 ? "Nothing to save" : Bench.counted(unsaved) + " not saved",
                unsaved == 0 ? Palette.SUBDUED : Palette.AMBER);
        revert.show("Revert", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.PLAIN);
        save.show("Save", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.LIT);
        save.setVisible(bench.file != null);
        knobs.refresh();
        Atlas atlas = new Atlas(bench.streaming(), viewpoint);
        map.refresh(atlas, viewpoint);
        dock.refresh();
        double room = kit.window.height() - dock.height();
        question.refresh();
        notice.show(bench.question.isOpen() ? null : bench.notice, room);
        explanation.show(
                state.map.picked == null
                        ? null
                        : CellNotice.of(bench.streaming(), bench.art(), atlas, state.map.picked, bench.mapLayer),
                room);
    }
}
