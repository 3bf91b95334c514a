package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.CellState;
import dev.vicinity.info.MapCell;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.Color;
import java.util.List;

/** How a square is drawn on the map. The rare states have a mark as well as a colour. */
enum CellShade {
    RESIDENT("Resident", 0x2f8fd6),
    INACTIVE("Not active", 0x2f8fd6),
    PARTLY("Some layers", 0x1d5078),
    RELEASED("Released", 0x2e343e),
    LOADING("Loading", Palette.YELLOW.getRGB()),
    RELEASING("Releasing", Palette.PINK.getRGB()),
    FAILED("Failed", Palette.VERMILION.getRGB());

    final String label;

    private final int rgb;

    CellShade(String label, int rgb) {
        this.label = label;
        this.rgb = rgb;
    }

    /** For the cells of one square in any number of layers: trouble shows before work, and work before rest. */
    static CellShade of(List<MapCell> cells) {
        int resident = 0;
        int active = 0;
        int filled = 0;
        boolean loading = false;
        boolean releasing = false;
        for (MapCell cell : cells) {
            if (cell.state() == CellState.FAILED) {
                return FAILED;
            }
            loading |= cell.state() == CellState.LOADING;
            releasing |= cell.state() == CellState.RELEASING;
            active += cell.active() ? 1 : 0;
            filled += cell.entities() > 0 ? 1 : 0;
            resident += cell.entities() > 0 && cell.state() == CellState.RESIDENT ? 1 : 0;
        }
        if (loading || releasing) {
            return loading ? LOADING : RELEASING;
        }
        return resident == 0 ? RELEASED : active == 0 ? INACTIVE : active == filled ? RESIDENT : PARTLY;
    }

    void draw(Pen pen, Box box) {
        pen.fill(box, new Color(rgb));
        if (this == INACTIVE) {
            double rim = Math.min(1.5, box.width() / 4);
            pen.fill(box.inset(rim, rim), Palette.WELL);
        }
        if (this == RELEASING || this == FAILED) {
            Color ink = this == FAILED ? Palette.TEXT : Palette.WELL;
            Box mark = box.inset(box.width() / 6, box.height() / 6);
            pen.line(mark.x(), mark.bottom(), mark.right(), mark.y(), 1.2, ink);
            if (this == FAILED) {
                pen.line(mark.x(), mark.y(), mark.right(), mark.bottom(), 1.2, ink);
            }
        }
    }

    static void drawProxy(Pen pen, Box box) {
        pen.fill(box.inset(box.width() * 0.33, box.height() * 0.33), Palette.MUTED);
    }
}
