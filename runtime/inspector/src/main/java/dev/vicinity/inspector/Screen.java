package dev.vicinity.inspector;

import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;

/** All the widgets, laid out for one size of window: a column on the right, and a strip along the bottom. */
final class Screen {
    private static final double COLUMN = 368;
    private static final double MARGIN = 14;
    private static final double HEADER = 48;
    private static final double CARD = 380;
    private static final double TALLEST_MAP = 440;
    private static final int FEWEST_ROWS = 6;

    /** Seconds between readings while the designer only watches. */
    private static final double QUICK = 0.125;

    private static final double SLOW = 1;

    final Kit kit;
    final Node root = new Node("tuning panel");

    private final Bench bench;
    private final Box column;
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

    Screen(Kit kit, Bench bench, Runnable close) {
        this.kit = kit;
        this.bench = bench;
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        root.setCullHint(Spatial.CullHint.Never);
        Box view = kit.window.part(0, 0, kit.window.width() - COLUMN, kit.window.height());
        column = kit.window.part(view.width(), 0, COLUMN, kit.window.height());
        kit.plate(root, column.inset(-1, -1).part(1, 0, COLUMN + 1, column.height() + 2), Palette.PANEL, 0);
        dock = new Dock(kit, root, bench, view);
        Box inside = column.inset(MARGIN, 0);
        new Words(kit, root, inside.part(0, 6, 160, 21), kit.title).show("Streaming", Palette.TEXT);
        status = new Words(kit, root, inside.part(0, 26, 170, 16), kit.small);
        Box buttons = inside.part(inside.width() - 164, 11, 66, 26);
        revert = new Chip(
                kit, root, buttons, "", Chip.Look.IDLE, () -> bench.attempt("Not reverted", bench.changes::revert));
        save = new Chip(kit, root, buttons.part(70, 0, 66, 26), "", Chip.Look.IDLE, bench::save);
        new Chip(kit, root, buttons.part(140, 0, 26, 26), "×", Chip.Look.QUIET, close);
        double spare = inside.height() - HEADER - KnobList.TABS;
        int rows = Math.max(FEWEST_ROWS, (int) Math.ceil((spare - TALLEST_MAP) / KnobList.ROW));
        knobs = new KnobList(kit, root, bench, inside.part(0, HEADER, inside.width(), 0), rows);
        double mapTop = HEADER + KnobList.TABS + rows * KnobList.ROW + 4;
        kit.plate(root, inside.part(0, mapTop, inside.width(), 1), Palette.LINE, 0);
        map = new MapView(kit, root, bench, inside.part(0, mapTop + 9, inside.width(), inside.height() - mapTop - 15));
        Box cards = view.part(view.width() - CARD - 10, 10, CARD, view.height());
        explanation = new Card(kit, root, cards, false, () -> bench.picked = null);
        notice = new Card(kit, root, cards, true, () -> bench.notice = null);
        question = new QuestionView(kit, root, bench);
    }

    boolean covers(double x, double y) {
        return bench.question.isOpen()
                || column.contains(x, y)
                || dock.box().contains(x, y)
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
        }
        root.updateLogicalState(seconds);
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
        Atlas atlas = new Atlas(bench.streaming, viewpoint);
        map.refresh(atlas, viewpoint);
        dock.refresh();
        double lowest = dock.box().y() - 10;
        question.refresh();
        notice.show(bench.question.isOpen() ? null : bench.notice, lowest);
        explanation.show(
                bench.picked == null
                        ? null
                        : CellNotice.of(bench.streaming, bench.art, atlas, bench.picked, bench.mapLayer),
                lowest);
    }
}
