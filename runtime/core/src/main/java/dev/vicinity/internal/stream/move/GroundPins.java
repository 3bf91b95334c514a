package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.port.GroundPort;
import java.util.HashMap;
import java.util.Map;

/** Has the ground kept solid under each cell that is wanted or of which anything stands. */
final class GroundPins implements CellListener {
    private static final float NONE = -1;

    private final GroundPort port;

    /** How far around its square each cell keeps it so, in metres. */
    private final Map<Cell, Float> margins = new HashMap<>();

    GroundPins(GroundPort port) {
        this.port = port;
    }

    @Override
    public void reviewed(Cell cell) {
        boolean needed =
                GroundLink.isKeptSolid(cell) && (cell.standing().count() > 0 || (cell.isWanted() && cell.groups() > 0));
        // A body at a cell's border needs the ground beyond it too.
        pin(cell, !needed ? NONE : cell.stored().footprint() == null ? 0 : (float) GroundPort.WIDEST_MARGIN);
    }

    @Override
    public void resetting(Layer layer) {
        layer.grid().unpacked().forEach(cell -> pin(cell, NONE));
    }

    private void pin(Cell cell, float margin) {
        float before = margins.getOrDefault(cell, NONE);
        if (margin == before) {
            return;
        }
        if (margin == NONE) {
            margins.remove(cell);
        } else {
            margins.put(cell, margin);
            port.pin(cell.square(margin), 1);
        }
        if (before != NONE) {
            port.pin(cell.square(before), -1);
        }
    }
}
