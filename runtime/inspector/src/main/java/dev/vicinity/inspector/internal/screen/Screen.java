package dev.vicinity.inspector.internal.screen;

import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.knob.DialView;
import dev.vicinity.inspector.internal.knob.KnobList;
import dev.vicinity.inspector.internal.map.MapView;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.EnumSet;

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

    final WidgetKit kit;
    final Node root = new Node("tuning panel");

    private final PanelState state;
    private final Workspace workspace;
    private final Strip column;
    private final Caption status;
    private final Chip revert;
    private final Chip save;
    private final KnobList knobs;
    private final MapView map;
    private final Dock dock;
    private final NoticeCard notice;
    private final NoticeCard explanation;
    private final QuestionView question;
    private double sinceQuick = QUICK;
    private double sinceSlow = SLOW;
    private boolean touched;

    Screen(WidgetKit kit, PanelState state, Runnable close) {
        this.kit = kit;
        this.state = state;
        workspace = state.workspace;
        status = new Caption(kit, kit.small);
        revert = new Chip(kit, "", Chip.Look.IDLE, () -> workspace.attempt("Not reverted", workspace.changes::revert));
        save = new Chip(kit, "", Chip.Look.IDLE, workspace::save);
        Caption title = new Caption(kit, kit.title).show("Streaming", Palette.TEXT);
        Strip buttons =
                kit.row().padding(11, 6, 11, 0).fill(revert).gap(4).fill(save).gap(4);
        buttons.add(new Chip(kit, "×", Chip.Look.QUIET, close), 26);
        Strip header = kit.row()
                .padding(0, MARGIN, 0, MARGIN - 2)
                .fill(kit.column().gap(6).add(title, 20).add(status, 16))
                .add(buttons, 172);

        double spare = kit.window.height() - HEADER - KnobList.TABS;
        int rows = Math.max(FEWEST_ROWS, (int) Math.ceil((spare - TALLEST_MAP) / KnobList.ROW));
        knobs = new KnobList(kit, workspace, state.knobs, state.map, rows);
        knobs.panel.padding(0, MARGIN - DialView.GUTTER, 0, MARGIN - ScrollPane.BAR_WIDTH);
        map = new MapView(kit, state.map, new Chip(kit, "Borders", Chip.Look.PLAIN, () -> {
                    if (!state.overlay.removeAll(EnumSet.allOf(SceneOverlay.Part.class))) {
                        state.overlay.addAll(EnumSet.allOf(SceneOverlay.Part.class));
                    }
                }))
                .onNotice(refusal -> workspace.notice = refusal);
        Strip lower = kit.column().padding(4, MARGIN, 6, MARGIN).add(kit.plate(Palette.LINE, 0), 1);
        lower.gap(8).fill(map.panel);
        column = kit.column()
                .plate(Palette.PANEL, 0)
                .add(header, HEADER)
                .add(knobs.panel)
                .fill(lower);

        dock = new Dock(kit, state);
        explanation = new NoticeCard(kit, false, state.map::unpick);
        notice = new NoticeCard(kit, true, () -> workspace.notice = null);
        Strip view =
                kit.column().fill(new Overlay(explanation.panel, notice.panel)).add(dock.panel);
        question = new QuestionView(kit, workspace);
        Overlay all = new Overlay(kit.row().fill(view).add(column, COLUMN), question.panel);
        kit.fillWindow(all);
        root.attachChild(all);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        root.setCullHint(Spatial.CullHint.Never);
    }

    /** Whether a pixel of the window is the panel's. */
    boolean covers(int x, int y) {
        return workspace.question.isOpen()
                || WidgetKit.covers(column, x, y)
                || WidgetKit.covers(dock.panel, x, y)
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
        int unsaved = workspace.changes.unsaved().knobs().size();
        status.show(
                unsaved == 0 ? "Nothing to save" : Workspace.counted(unsaved) + " not saved",
                unsaved == 0 ? Palette.SUBDUED : Palette.AMBER);
        revert.show("Revert", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.PLAIN);
        save.show("Save", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.LIT);
        save.setVisible(workspace.file != null);
        knobs.refresh();
        map.refresh(workspace.world(), viewpoint);
        dock.refresh();
        double room = kit.window.height() - dock.height();
        question.refresh();
        notice.show(workspace.question.isOpen() ? null : workspace.notice, room);
        explanation.show(map.explanation(), room);
    }
}
