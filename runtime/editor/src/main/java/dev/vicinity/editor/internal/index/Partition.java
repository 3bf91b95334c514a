package dev.vicinity.editor.internal.index;

import dev.vicinity.info.CellEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the map falls into cells of one size: its totals, and the cells in an area. A cell is a square of one layer, with all its storeys.
 *
 * @param over the cells that are over the budget, of which {@code worst} lists the first
 * @param wide the groups that reach far beyond their cells, of which {@code widest} lists the first
 */
public record Partition(
        Request request,
        long cells,
        long entities,
        long mostEntities,
        long mostBytes,
        long over,
        long wide,
        List<Cell> inArea,
        List<Cell> worst,
        List<Cell> widest) {
    /**
     * What is to be worked out.
     *
     * @param doublings how often the cells' size is doubled, or halved if it is negative
     * @param layer null for all
     */
    public record Request(
            int doublings, @Nullable String layer, CellEvent.Square area, long entityBudget, long byteBudget) {
        public static final int MOST_HALVINGS = 2;
        public static final int MOST_DOUBLINGS = 4;

        public boolean isOver(Cell cell) {
            return cell.entities() > entityBudget || cell.bytes() > byteBudget;
        }
    }

    /**
     * One square of one layer.
     *
     * @param artBytes in a cell that is smaller than its file's, those of the whole file
     * @param widestRoot the group that reaches furthest, and {@code reach} how far in metres
     */
    public record Cell(
            String layer,
            String key,
            CellEvent.Square square,
            long entities,
            long contentBytes,
            long artBytes,
            long widestRoot,
            double reach) {
        /** As in {@code diagnose}: a group is wide if it reaches this many cells from its root. */
        private static final double WIDE = 1.5;

        public long bytes() {
            return contentBytes + artBytes;
        }

        public boolean hasWideGroup() {
            return reach > WIDE * (square.maxX() - square.minX());
        }
    }
}
