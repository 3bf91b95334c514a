package dev.vicinity.editor.internal.screen;

import static java.util.Objects.requireNonNullElse;

import com.jme3.asset.AssetManager;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.editor.internal.form.Control;
import dev.vicinity.editor.internal.form.Form;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.form.Row;
import dev.vicinity.editor.internal.page.EntitySheet;
import dev.vicinity.editor.internal.page.StampSheet;
import dev.vicinity.editor.internal.session.Selection;
import dev.vicinity.inspector.internal.cost.CostView;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.map.MapView;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.record.StoredStamp;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the widgets, laid out for one size of window: a bar above and below, a panel on each side, and the view between. */
final class Screen {
    private static final double TOP = 40;
    private static final double STATUS = 26;
    private static final double KEYS = 20;
    private static final double LEFT = 272;
    private static final double RIGHT = 300;
    private static final double MARGIN = 10;
    private static final double TABS = 36;
    private static final double CONTROL = 25;
    private static final int MOST_LINES_OF_TROUBLE = 5;

    final WidgetKit kit;
    final Node root = new Node("editor");
    final SketchMesh sketch;

    /** Where the mouse is the tools'. */
    final Box view;

    private final Desk desk;
    private final Dialogs dialogs;
    private final Bars bars;
    private final Row top;
    private final Row status;
    private final Row tabs;
    private final Form left;
    private final Form leftOverCost;
    private final Form right;
    private final CostView cost;
    private final MapView map;
    private final Caption hint;
    private final Strip hintPlate;
    private final Strip hintRow;
    private final Caption trouble;
    private final Strip troubleLayer;
    private final Strip viewTab;
    private final Strip mapPlate;
    private final Overlay leftPages;
    private final Overlay middle;
    private @Nullable PopupView popup;
    private List<Object> subject = List.of();

    Screen(WidgetKit kit, AssetManager assets, Desk desk, Dialogs dialogs, Bars bars) {
        this.kit = kit;
        this.desk = desk;
        this.dialogs = dialogs;
        this.bars = bars;
        view = new Box(LEFT, TOP, kit.window.width() - LEFT - RIGHT, kit.window.height() - TOP - STATUS - KEYS);
        top = new Row(kit, CONTROL, desk::run);
        status = new Row(kit, STATUS - 4, desk::run);
        tabs = new Row(kit, CONTROL, desk::run);
        double pageHeight = view.height() - TABS;
        double costHeight = CostView.heightFor(view.height() > 600 ? 6 : 3);
        left = new Form(kit, LEFT - MARGIN, pageHeight, desk::run);
        leftOverCost = new Form(kit, LEFT - MARGIN, pageHeight - costHeight - MARGIN, desk::run);
        right = new Form(kit, RIGHT - MARGIN, view.height() - MARGIN, desk::run);
        cost = new CostView(kit);
        viewTab = kit.column()
                .fill(leftOverCost.panel)
                .add(
                        kit.row()
                                .plate(Palette.WELL, WidgetKit.CORNER)
                                .padding(4, 4, 0, 0)
                                .fill(cost.panel),
                        costHeight)
                .gap(MARGIN / 2);
        leftPages = new Overlay(left.panel, viewTab);
        map = new MapView(kit, desk.map.state)
                .onNotice(notice -> desk.editor.messages.warn(notice.heading() + ": " + notice.text()))
                .onDoubleClick(place -> {
                    desk.tools.flyTo(place.x(), place.y());
                    desk.showsPartition = false;
                });
        mapPlate = kit.column().plate(Palette.PANEL, 0).padding(MARGIN, MARGIN).fill(map.panel);
        hint = new Caption(kit, kit.body);
        hintPlate = kit.row()
                .plate(Palette.faded(Palette.WELL, 0.85), WidgetKit.CORNER)
                .padding(MARGIN, 0)
                .fill(hint);
        hintRow = kit.row().fillingGap().add(hintPlate, 100).fillingGap();
        trouble = new Caption(kit, kit.strong);
        troubleLayer = kit.column()
                .padding(MARGIN, MARGIN)
                .fillingGap()
                .add(kit.column()
                        .plate(Palette.AMBER, WidgetKit.CORNER)
                        .padding(MARGIN, 6)
                        .add(trouble));
        middle = new Overlay(kit.column().gap(8).add(hintRow, CONTROL), mapPlate, troubleLayer);
        Overlay all = new Overlay(layOut());
        kit.fillWindow(all);
        sketch = new SketchMesh(assets, kit, all.getLocalTranslation().y);
        root.attachChild(sketch.geometry);
        root.attachChild(all);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        root.setCullHint(Spatial.CullHint.Never);
    }

    /** Whether the mouse at a point is the tools', and not a widget's. */
    boolean isInView(double x, double y) {
        return dialogs.current() == null && !desk.showsPartition && view.contains(x, y);
    }

    /** Those in sight, in order. A popup hides all others. */
    List<Control> controls() {
        return popup != null
                ? popup.form.controls().toList()
                : Stream.of(
                                top.controls().stream(),
                                tabs.controls().stream(),
                                leftForm().controls(),
                                right.controls(),
                                status.controls().stream())
                        .flatMap(each -> each)
                        .toList();
    }

    /** Returns whether a form is under the point. The wheel would not reach it through its controls. */
    boolean scroll(double x, double y, double notches) {
        Form form = popup != null
                ? popup.form
                : y < TOP || y > view.bottom()
                        ? null
                        : x > view.right()
                                ? right
                                : x < LEFT
                                                && (desk.tab != Desk.Tab.VIEW
                                                        || y < view.bottom() - kit.heightOf(cost.panel))
                                        ? leftForm()
                                        : null;
        if (form != null) {
            form.scrollBy(notches);
        }
        return form != null;
    }

    void show(Desk.Tab tab) {
        desk.tab = tab;
        desk.tools.options.selectsStamps = tab == Desk.Tab.GROUND;
        if (tab != Desk.Tab.GROUND && desk.editor.selection.stamp() != null) {
            desk.editor.selection.clear();
        }
        leftForm().scrollToTop();
    }

    void refresh(FrameMeter.Reading frame, Viewpoint viewpoint) {
        // A tool that was taken from a page needs the view.
        desk.showsPartition &= desk.tools.isSelecting();
        refreshPopup();
        top.show(bars.top());
        status.show(bars.status(frame));
        String refusal = bars.freshTrouble();
        middle.setVisible(troubleLayer, refusal != null);
        trouble.showWrapped(
                requireNonNullElse(refusal, ""), view.width() - 4 * MARGIN - 4, MOST_LINES_OF_TROUBLE, Palette.WELL);
        if (desk.editor.busyWith() != null) {
            return;
        }
        tabs.show(List.of(
                tab("Add", Desk.Tab.ADD),
                tab("Ground", Desk.Tab.GROUND),
                tab("Find", Desk.Tab.FIND),
                tab("View", Desk.Tab.VIEW)));
        leftPages.setVisible(left.panel, desk.tab != Desk.Tab.VIEW);
        leftPages.setVisible(viewTab, desk.tab == Desk.Tab.VIEW);
        Lines page = leftForm().lines();
        switch (desk.tab) {
            case ADD -> desk.add.addTo(page, dialogs);
            case GROUND -> desk.ground.addTo(page);
            case FIND -> desk.find.addTo(page);
            case VIEW -> {
                desk.layers.addTo(page);
                cost.refresh(desk.editor.map.world.streaming(), frame);
            }
        }
        leftForm().show(page);
        middle.setVisible(mapPlate, desk.showsPartition);
        if (desk.showsPartition) {
            map.refresh(desk.editor.map.world, viewpoint);
        }
        refreshSheet();
        refreshHint();
    }

    void refreshHint() {
        String text = desk.editor.playtest.isRunning()
                ? "The level runs in a window of its own. Esc there, or Stop here, ends it"
                : desk.tools.tool().hint();
        hint.show(text, Palette.TEXT);
        hintRow.resize(hintPlate, Math.min(view.width() - MARGIN, kit.body.widthOf(text) / kit.scale + 2 * MARGIN + 4));
    }

    private Strip layOut() {
        Strip leftPanel = kit.column()
                .plate(Palette.PANEL, 0)
                .padding(2, MARGIN, 0, 0)
                .add(kit.row().padding(0, 0, 0, ScrollPane.BAR_WIDTH).fill(tabs.panel), CONTROL)
                .gap(TABS - CONTROL - 2)
                .fill(leftPages);
        Strip rightPanel =
                kit.column().plate(Palette.PANEL, 0).padding(2, MARGIN, 0, 0).fill(right.panel);
        Caption keys = new Caption(kit, kit.small).show(Keys.BRIEF, Palette.SUBDUED);
        return kit.column()
                .add(
                        kit.row()
                                .plate(Palette.PANEL, 0)
                                .padding(7, MARGIN, TOP - CONTROL - 7, MARGIN)
                                .fill(top.panel),
                        TOP)
                .fill(kit.row().add(leftPanel, LEFT).fill(middle).add(rightPanel, RIGHT))
                .add(
                        kit.column()
                                .plate(Palette.WELL, 0)
                                .padding(3, MARGIN, 0, MARGIN)
                                .add(status.panel, STATUS - 4)
                                .add(keys, KEYS),
                        STATUS + KEYS);
    }

    private Form leftForm() {
        return desk.tab == Desk.Tab.VIEW ? leftOverCost : left;
    }

    private Part tab(String label, Desk.Tab tab) {
        return new Part.Button(0, label, desk.tab == tab ? Chip.Look.CHOSEN : Chip.Look.QUIET, () -> show(tab));
    }

    private void refreshSheet() {
        Selection selection = desk.editor.selection;
        StoredStamp stamp = selection.stamp();
        List<Object> now = List.of(desk.showsPartition, selection.ids(), stamp == null ? "" : stamp.id());
        if (!now.equals(subject)) {
            subject = now;
            right.scrollToTop();
        }
        Lines sheet = right.lines();
        if (desk.showsPartition) {
            desk.partition.addTo(sheet, map.explanation(), () -> desk.showsPartition = false);
        } else if (stamp != null) {
            new StampSheet(desk.tools, dialogs, stamp).addTo(sheet);
        } else if (!selection.isEmpty()) {
            new EntitySheet(desk.tools, dialogs).addTo(sheet);
        } else {
            sheet.add(Part.heading("Nothing is selected"))
                    .note("Choose something on the left to add it, or click something in the view.");
            Keys.list(sheet.add());
        }
        right.show(sheet);
    }

    private void refreshPopup() {
        Popup wanted = dialogs.current();
        if (popup != null && (!popup.popup.equals(wanted) || !popup.refresh())) {
            stopTyping();
            popup.panel.removeFromParent();
            popup = null;
        }
        if (popup == null && wanted != null) {
            stopTyping();
            popup = new PopupView(kit, desk, wanted);
            root.attachChild(popup.panel);
            popup.form
                    .controls()
                    .filter(control -> control.widget instanceof LineEditor)
                    .limit(1)
                    .forEach(Control::takeKeys);
        }
    }

    void stopTyping() {
        LineEditor line = kit.typing();
        if (line != null) {
            line.leave();
        }
    }
}
