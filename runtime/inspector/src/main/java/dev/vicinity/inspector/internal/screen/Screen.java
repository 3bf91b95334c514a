package dev.vicinity.inspector.internal.screen;

import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.knob.KnobList;
import dev.vicinity.inspector.internal.map.MapView;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.Tooltips;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.function.Consumer;
import org.joml.Vector2dc;

/** All the widgets, laid out for one size of window: a column on the right, and a strip along the bottom. A large map has the 3D view's place. */
final class Screen {
    private static final double COLUMN = 400;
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
    private final boolean hasLargeMap;
    private final double knobsHeight;
    private final Tooltips tips;
    private final Chip undo;
    private final Chip redo;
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
    private double clock;

    Screen(WidgetKit kit, PanelState state, Runnable close, Consumer<Vector2dc> goTo) {
        this.kit = kit;
        this.state = state;
        workspace = state.workspace;
        status = new Caption(kit, kit.small);
        hasLargeMap = state.largeMap;
        tips = new Tooltips(kit);
        tips.add(status, workspace.question::changes);
        undo = tips.add(new Chip(kit, "", Chip.Look.IDLE, workspace::undo), "Take the last change back (Ctrl-Z).");
        redo = tips.add(new Chip(kit, "", Chip.Look.IDLE, workspace::redo), "Make it again (Ctrl-Y or Ctrl-Shift-Z).");
        revert = tips.add(
                new Chip(kit, "", Chip.Look.IDLE, workspace::revert),
                "Put back all numbers that are not saved. It can be undone.");
        save = tips.add(
                new Chip(kit, "", Chip.Look.IDLE, workspace::save),
                () -> workspace.file == null
                        ? ""
                        : "Write the changes to " + workspace.file.getFileName() + " (Ctrl-S).");
        Caption title = new Caption(kit, kit.title).show("Streaming", Palette.TEXT);
        Strip buttons = kit.row()
                .padding(11, 0, 11, 0)
                .add(undo, 48)
                .gap(3)
                .add(redo, 48)
                .gap(6)
                .add(revert, 56)
                .gap(3)
                .add(save, 48);
        buttons.gap(2)
                .add(
                        tips.add(
                                new Chip(kit, "×", Chip.Look.QUIET, close),
                                "Close the panel (Escape). The changes stay in force."),
                        26);
        Strip header = kit.row()
                .padding(0, MARGIN, 0, MARGIN - 6)
                .fill(kit.column().gap(6).add(title, 20).add(status, 16))
                .add(buttons, 240);

        double spare = kit.window.height() - HEADER - KnobList.TABS;
        int rows = Math.max(FEWEST_ROWS, (int) Math.ceil((spare - TALLEST_MAP) / KnobList.ROW));
        knobs = new KnobList(kit, tips, workspace, state.knobs, state.map, rows);
        knobs.panel.padding(0, MARGIN - KnobList.GUTTER, 0, MARGIN - ScrollPane.BAR_WIDTH);
        Chip size = new Chip(kit, hasLargeMap ? "Smaller" : "Larger", Chip.Look.litIf(hasLargeMap), () -> {
            state.largeMap = !hasLargeMap;
            state.page = hasLargeMap ? state.page : Dock.Page.PLOTS;
        });
        map = new MapView(kit, state.map, tips.add(size, "Give the map the place of the 3D view, or take it back."))
                .onNotice(refusal -> workspace.notice = refusal)
                .onDoubleClick(goTo)
                .clock(() -> clock);
        dock = new Dock(kit, tips, state);
        explanation = new NoticeCard(kit, false, state.map::unpick);
        notice = new NoticeCard(kit, true, () -> workspace.notice = null);
        Overlay cards = new Overlay(explanation.panel, notice.panel);
        column = kit.column().plate(Palette.PANEL, 0).add(header, HEADER).add(knobs.panel);
        Strip view = kit.column();
        if (hasLargeMap) {
            // The cards take the small map's place. Over the large one they would catch the second click of a double
            // click.
            Strip place = kit.column().plate(Palette.WELL, 0).padding(MARGIN, MARGIN);
            place.add(
                    new Caption(kit, kit.body)
                            .show("Click a cell to ask about it, or double-click to go there.", Palette.MUTED),
                    20);
            column.fill(new Overlay(place, cards));
            view.fill(kit.column().plate(Palette.PANEL, 0).padding(11, 8, 0, 8).fill(map.panel));
        } else {
            Strip lower = kit.column().padding(4, MARGIN, 6, MARGIN).add(kit.plate(Palette.LINE, 0), 1);
            column.fill(lower.gap(8).fill(map.panel));
            view.fill(cards);
        }
        view.add(dock.panel);
        knobsHeight = HEADER + KnobList.TABS + rows * KnobList.ROW;
        question = new QuestionView(kit, workspace);
        Overlay all = new Overlay(kit.row().fill(view).add(column, COLUMN), tips.panel, question.panel);
        kit.fillWindow(all);
        root.attachChild(all);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        root.setCullHint(Spatial.CullHint.Never);
    }

    /** Whether a pixel of the window is the panel's. */
    boolean covers(int x, int y) {
        return workspace.question.isOpen()
                || hasLargeMap
                || WidgetKit.covers(column, x, y)
                || WidgetKit.covers(dock.panel, x, y)
                || notice.covers(x, y)
                || explanation.covers(x, y);
    }

    boolean isOutdated() {
        return hasLargeMap != state.largeMap;
    }

    void mouseAt(int x, int y, boolean isBusy) {
        if (isBusy || workspace.question.isOpen()) {
            tips.dismiss();
        } else {
            tips.mouseAt(x, y);
        }
    }

    /** Input is answered in the same frame. */
    void touch() {
        touched = true;
    }

    void update(float seconds, Viewpoint viewpoint, FrameMeter.Reading frame) {
        clock += seconds;
        workspace.ageNotice(seconds);
        touched |= tips.update(seconds);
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
            dock.paint(frame);
        }
        root.updateGeometricState();
    }

    private void refresh(Viewpoint viewpoint) {
        int unsaved = workspace.changes.count();
        status.show(
                unsaved == 0 ? "Nothing to save" : Workspace.counted(unsaved) + " not saved",
                unsaved == 0 ? Palette.SUBDUED : Palette.AMBER);
        undo.show("Undo", workspace.changes.steps.canUndo() ? Chip.Look.PLAIN : Chip.Look.IDLE);
        redo.show("Redo", workspace.changes.steps.canRedo() ? Chip.Look.PLAIN : Chip.Look.IDLE);
        revert.show("Revert", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.PLAIN);
        save.show("Save", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.LIT);
        save.setVisible(workspace.file != null);
        knobs.refresh();
        map.refresh(workspace.world(), viewpoint);
        dock.refresh();
        double room = kit.window.height() - (hasLargeMap ? knobsHeight : dock.height());
        question.refresh();
        notice.show(workspace.question.isOpen() ? null : workspace.notice, room);
        explanation.show(map.explanation(), room);
    }
}
