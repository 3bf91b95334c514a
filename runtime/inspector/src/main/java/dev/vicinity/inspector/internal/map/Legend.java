package dev.vicinity.inspector.internal.map;

import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The key to the map. */
final class Legend {
    /** What only some worlds have, and the key leaves out for the others. */
    enum Extra {
        INACTIVE,
        ACTIVATION,
        MINIMUM,
        EXCLUSION,
        MEMORY,
        SEAM,
        GROUND,
        MESH
    }

    static final double HEIGHT = 66;

    private static final double LINE = 16;
    private static final double SAMPLE = 11;

    private record Item(String label, Consumer<Box> sample) {}

    private Legend() {}

    static void draw(Pen pen, Set<Extra> extras) {
        pen.fill(pen.bounds, Palette.PANEL);
        List<Item> items = new ArrayList<>();
        for (CellShade shade : CellShade.values()) {
            if (shade != CellShade.INACTIVE || extras.contains(Extra.INACTIVE)) {
                items.add(new Item(shade.label, box -> shade.draw(pen, box)));
            }
        }
        items.add(new Item("Proxy", box -> {
            CellShade.RELEASED.draw(pen, box);
            CellShade.drawProxy(pen, box);
        }));
        items.add(new Item("Held", box -> pen.frame(box, 1.5, Palette.GREEN)));
        items.add(line(pen, "Load", 0, Palette.TEXT));
        items.add(line(pen, "Unload", MapPainter.UNLOAD_DASH, Palette.ORANGE));
        items.add(line(pen, "Proxy radius", MapPainter.PROXY_DASH, Palette.VIOLET));
        for (Extra extra : extras) {
            items.addAll(itemsOf(pen, extra));
        }
        double x = 0;
        double y = 3;
        for (Item item : items) {
            double width = SAMPLE + 5 + pen.widthOf(item.label());
            if (x + width > pen.bounds.width()) {
                x = 0;
                y += LINE;
            }
            item.sample().accept(new Box(x, y, SAMPLE, SAMPLE));
            pen.text(item.label(), x + SAMPLE + 5, y + SAMPLE - 1, Palette.MUTED);
            x += width + 10;
        }
    }

    private static List<Item> itemsOf(Pen pen, Extra extra) {
        return switch (extra) {
            case INACTIVE -> List.of();
            case ACTIVATION -> List.of(line(pen, "Activate", 0, Palette.GREEN));
            case MINIMUM -> List.of(line(pen, "Min", MapPainter.UNLOAD_DASH, Palette.AMBER));
            case EXCLUSION -> List.of(line(pen, "Excluded", 0, Palette.VERMILION));
            case MEMORY -> List.of(line(pen, "Memory limit", 0, Palette.YELLOW));
            case SEAM -> List.of(line(pen, "Seam", 0, Palette.PINK));
            case MESH -> List.of(new Item(MeshShade.LABEL, box -> MeshShade.drawSample(pen, box)));
            case GROUND ->
                Arrays.stream(TileShade.values())
                        .map(shade -> new Item(shade.label, box -> {
                            shade.drawFace(pen, box);
                            shade.drawRim(pen, box);
                        }))
                        .toList();
        };
    }

    private static Item line(Pen pen, String label, double dash, Color colour) {
        return new Item(label, box -> {
            double y = box.y() + box.height() / 2;
            pen.stroke(new Line2D.Double(box.x(), y, box.right(), y), 1.3, dash, colour);
        });
    }
}
