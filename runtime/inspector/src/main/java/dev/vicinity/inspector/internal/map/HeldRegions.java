package dev.vicinity.inspector.internal.map;

import dev.vicinity.Streaming;
import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.inspector.internal.model.Unit;
import java.util.ArrayList;
import java.util.List;

/** The regions that the designer keeps loaded. */
public final class HeldRegions {
    /** The limit for all regions together, so that a slip of the hand cannot load a whole world. */
    static final int MOST_CELLS = 1024;

    private record Hold(Square area, long cells, Runnable letGo) {}

    private final List<Hold> holds = new ArrayList<>();

    void add(Streaming streaming, CellRect patch) {
        long total = cells() + patch.cells();
        if (total > MOST_CELLS) {
            throw new IllegalArgumentException("That would make " + Unit.CELLS.show((double) total) + " held, and "
                    + Unit.CELLS.show(MOST_CELLS) + " is the most. Drag a smaller rectangle, or let go of the others.");
        }
        Square area = patch.area(CellSquares.of(streaming.config(), 0));
        holds.add(new Hold(area, patch.cells(), streaming.hold(area)));
    }

    long cells() {
        return holds.stream().mapToLong(Hold::cells).sum();
    }

    public List<Square> areas() {
        return holds.stream().map(Hold::area).toList();
    }

    public void letGo() {
        holds.forEach(hold -> hold.letGo().run());
        holds.clear();
    }
}
