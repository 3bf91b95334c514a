package dev.vicinity.inspector.internal.overlay;

import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.map.Ring;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says in one line what the colours in the 3D view mean. */
public final class OverlayKey {
    public static final double HEIGHT = 20;
    private static final double SAMPLE = 11;

    private record Item(String label, Color colour) {}

    private OverlayKey() {}

    public static void draw(Pen pen, Set<SceneOverlay.Part> parts) {
        List<Item> items = new ArrayList<>();
        if (parts.contains(SceneOverlay.Part.RINGS)) {
            items.add(new Item("Load", Ring.Kind.LOAD.colour()));
            items.add(new Item("Unload", Ring.Kind.UNLOAD.colour()));
            items.add(new Item("Proxy radius", Ring.Kind.PROXY.colour()));
            items.add(new Item("Activate", Ring.Kind.ACTIVATION.colour()));
        }
        int levels = parts.contains(SceneOverlay.Part.PROXIES) ? ProxyTints.COLOURS.size() : 0;
        for (int level = 0; level < levels; level++) {
            String label = (level == 0 ? "Proxy level " : "") + level + (level == levels - 1 ? " and up" : "");
            items.add(new Item(label, ProxyTints.COLOURS.get(level)));
        }
        pen.fill(pen.bounds, Palette.PANEL);
        pen.setFont(Typeface.REGULAR, 12);
        double x = 8;
        for (Item item : items) {
            pen.fill(new Box(x, 7, SAMPLE, SAMPLE), item.colour);
            x += SAMPLE + 4 + pen.text(item.label, x + SAMPLE + 4, 6 + SAMPLE, Palette.MUTED) + 9;
        }
    }
}
