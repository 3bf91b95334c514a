package dev.vicinity.inspector;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The key to the map. */
final class Legend {
    static final double HEIGHT = 66;

    private static final int COLUMNS = 4;
    private static final double LINE = 16;

    private record Item(String label, Consumer<Box> sample) {}

    private Legend() {}

    static void draw(Pen pen) {
        pen.fill(pen.bounds, Palette.PANEL);
        List<Item> items = new ArrayList<>();
        for (Shade shade : Shade.values()) {
            items.add(new Item(shade.label, box -> shade.draw(pen, box)));
        }
        items.add(new Item("Proxy", box -> {
            Shade.RELEASED.draw(pen, box);
            Shade.drawProxy(pen, box);
        }));
        items.add(new Item("Held", box -> pen.frame(box, 1.5, Palette.GREEN)));
        items.add(ring(pen, "Load", 0));
        items.add(ring(pen, "Unload", MapPainter.UNLOAD_DASH));
        items.add(ring(pen, "Proxy radius", MapPainter.PROXY_DASH));
        // The last has a row to itself, and so room for its label.
        for (TileShade shade : TileShade.values()) {
            items.add(new Item(shade.label, box -> {
                shade.drawFace(pen, box);
                shade.drawRim(pen, box);
            }));
        }
        for (int i = 0; i < items.size(); i++) {
            int row = i / COLUMNS;
            Box sample = new Box(i % COLUMNS * (pen.bounds.width() + 12) / COLUMNS, 3 + row * LINE, 11, 11);
            items.get(i).sample().accept(sample);
            pen.text(items.get(i).label(), sample.right() + 5, sample.bottom() - 1, Palette.MUTED);
        }
    }

    private static Item ring(Pen pen, String label, double dash) {
        return new Item(label, box -> {
            double y = box.y() + box.height() / 2;
            pen.stroke(new Line2D.Double(box.x(), y, box.right(), y), 1.3, dash, Palette.TEXT);
        });
    }
}
