package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where the sources have been. An empty square has no cell to remember its aim, so when one in the band gets content
 * (something walks in, say) the trail tells whether a source last came by or last let go.
 */
public final class Trail {
    private static final int CAPACITY = 128;

    private final List<Outlook> outlooks =
            new ArrayList<>(List.of(new Outlook(WorldRule.DEFAULT, Map.of(), List.of(), List.of())));

    public Outlook latest() {
        return outlooks.get(outlooks.size() - 1);
    }

    public void add(Outlook outlook) {
        if (outlooks.size() == CAPACITY) {
            // The older half is thinned, so the trail reaches far back and is exact for the recent past.
            for (int i = CAPACITY / 2 - 1; i > 0; i -= 2) {
                outlooks.remove(i);
            }
        }
        outlooks.add(outlook);
    }

    /** Whether a square's content, or its proxy, would be wanted now had it been there all along. */
    public boolean wants(String layer, CellKey key, double cellSize, boolean proxy) {
        for (int i = outlooks.size() - 1; i >= 0; i--) {
            boolean held = false;
            for (Reach reach : outlooks.get(i).reaches(layer)) {
                double distance = reach.distanceTo(key, cellSize);
                if (distance <= reach.band(proxy).inner()) {
                    return true;
                }
                held |= distance <= reach.band(proxy).outer();
            }
            if (!held) {
                return false;
            }
        }
        return false;
    }
}
