package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.model.Notice;
import org.jspecify.annotations.Nullable;

/** What a map shows in place of the cells' states, under its sources, rings and held regions. See {@link MapState#setContent}. */
public interface MapContent {
    /** The area is the part of the world that is in sight. {@link MapLens#box} turns a square of it into a box for the pen. */
    void paint(Pen pen, MapLens lens, Square area);

    /** The pen's bounds are the room under the map, which is cleared and has four lines of 16 points. */
    void paintLegend(Pen pen);

    /** What to say of a place that was clicked. It is asked at each refresh. */
    @Nullable
    Notice explain(double x, double z);

    /** How far the map zooms out. */
    default double mostCellsAcross() {
        return MapLens.MOST_CELLS_ACROSS;
    }
}
