package dev.vicinity.editor.internal.screen;

import com.simsilica.lemur.Panel;
import dev.vicinity.editor.internal.form.Form;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.ScrollPane;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import org.joml.Vector2dc;

/** The widgets of a {@link Popup}, over a veil that keeps the mouse from all else. */
final class PopupView {
    private static final double MENU = 250;
    private static final double DIALOG = 540;
    private static final double PADDING = 12;
    private static final float DEPTH = 100;

    final Popup popup;
    final Overlay panel;
    final Form form;
    private final int lines;

    PopupView(WidgetKit kit, Desk desk, Popup popup) {
        this.popup = popup;
        Vector2dc at = popup.at();
        double width = at == null ? DIALOG : MENU;
        double padding = at == null ? PADDING : PADDING / 2;
        Lines content = new Lines(kit, width - padding - ScrollPane.BAR_WIDTH);
        popup.content().accept(content);
        lines = content.count();
        double height = Form.LINE * Math.min(lines, Math.floor((kit.window.height() - 4 * PADDING) / Form.LINE));
        form = new Form(kit, width - padding, height, action -> {
            if (at != null) {
                popup.onEscape().run();
            }
            desk.run(action);
        });
        double whole = height + 2 * padding;
        double left = at == null
                ? (kit.window.width() - width) / 2
                : Math.min(at.x() - 30, kit.window.width() - width - PADDING);
        double top = at == null
                ? (kit.window.height() - whole) / 2
                : Math.min(at.y() + 8, kit.window.height() - whole - PADDING);
        Panel veil = kit.plate(Palette.faded(Palette.WELL, at == null ? 0.7 : 0.2), 0);
        Box plate = new Box(left, top, width, whole);
        kit.listen(veil, new Gesture() {
            @Override
            public void release(double x, double y) {
                if (at != null && !plate.contains(x, y)) {
                    popup.onEscape().run();
                }
            }
        });
        Strip inside = kit.column()
                .plate(Palette.PANEL, WidgetKit.CORNER)
                .padding(padding, padding, 0, 0)
                .add(form.panel, height);
        Strip rim = kit.column()
                .plate(Palette.DIMMED, WidgetKit.CORNER + 1)
                .padding(1, 1)
                .fill(inside);
        panel = new Overlay(
                veil,
                kit.row()
                        .gap(Math.max(0, left))
                        .add(kit.column().gap(Math.max(0, top)).add(rim, whole), width));
        kit.fillWindow(panel);
        panel.move(0, 0, DEPTH);
        form.show(content);
    }

    /** Returns false if it has another number of lines now, and so must be built anew. */
    boolean refresh() {
        Lines content = form.lines();
        popup.content().accept(content);
        form.show(content);
        return content.count() == lines;
    }
}
