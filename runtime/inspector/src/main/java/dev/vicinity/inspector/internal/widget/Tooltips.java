package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.draw.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says what a widget is for, once the mouse has rested on it. Put {@link #panel} in front of all else, over the whole window. Tell
 * it where the mouse is, and call {@link #update} in each frame.
 */
public final class Tooltips {
    private static final double SECONDS_OF_REST = 0.5;
    private static final double WIDTH = 300;
    private static final double PADDING = 8;
    private static final double GAP = 6;
    private static final int MOST_LINES = 8;

    private record Tip(Panel widget, Supplier<String> text) {}

    public final Overlay panel;
    private final WidgetKit kit;
    private final List<Tip> tips = new ArrayList<>();
    private final Caption caption;
    private final Strip card;
    private final Strip corner;
    private @Nullable Tip under;
    private double rested;
    private String shown = "";

    public Tooltips(WidgetKit kit) {
        this.kit = kit;
        caption = new Caption(kit, kit.small);
        card = kit.column()
                .plate(Palette.LINE, WidgetKit.CORNER)
                .padding(PADDING, PADDING)
                .add(caption);
        corner = kit.row().add(kit.column().add(card), WIDTH);
        panel = new Overlay(corner);
        panel.setVisible(corner, false);
    }

    /** An empty text shows nothing. A widget that is hidden has no tip. */
    public <T extends Panel> T add(T widget, Supplier<String> text) {
        tips.add(new Tip(widget, text));
        return widget;
    }

    public <T extends Panel> T add(T widget, String text) {
        return add(widget, () -> text);
    }

    /** In pixels, as jME counts them. */
    public void mouseAt(int x, int y) {
        Tip found = tips.stream()
                .filter(tip ->
                        WidgetKit.covers(tip.widget, x, y) && topOf(tip.widget).equals(topOf(panel)))
                .findFirst()
                .orElse(null);
        rested = Objects.equals(found, under) ? rested : 0;
        under = found;
    }

    /** Hides the tip until the mouse moves again, as after a click. */
    public void dismiss() {
        under = null;
    }

    /** Returns whether anything has changed, and so must be laid out. */
    public boolean update(double seconds) {
        rested += seconds;
        Tip tip = under;
        String text = tip == null || rested < SECONDS_OF_REST ? "" : tip.text.get();
        if (text.equals(shown)) {
            return false;
        }
        shown = text;
        panel.setVisible(corner, !text.isEmpty());
        if (tip != null && !text.isEmpty()) {
            caption.showWrapped(text, WIDTH - 2 * PADDING, MOST_LINES, Palette.TEXT);
            placeBy(tip.widget, caption.getPreferredSize().y / kit.scale + 2 * PADDING);
        }
        return true;
    }

    /** Under the widget, or over it if there is no room. */
    private void placeBy(Panel widget, double height) {
        Vector3f offset = widget.getWorldTranslation().subtract(panel.getWorldTranslation());
        double top = -offset.y / kit.scale;
        double below = top + kit.heightOf(widget) + GAP;
        corner.padding(
                below + height <= kit.heightOf(panel) ? below : Math.max(0, top - GAP - height),
                Math.max(0, Math.min(offset.x / kit.scale, kit.widthOf(panel) - WIDTH - GAP)),
                0,
                0);
    }

    private static Spatial topOf(Spatial widget) {
        return widget.getParent() == null ? widget : topOf(widget.getParent());
    }
}
