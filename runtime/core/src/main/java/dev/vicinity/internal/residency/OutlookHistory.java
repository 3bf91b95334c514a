package dev.vicinity.internal.residency;

import java.util.ArrayList;
import java.util.List;

/**
 * Where the sources have been. An empty square has no cell to remember its aim. When such a square between the load and
 * unload radii gets content, this history tells whether a source last wanted it or last released it.
 */
public final class OutlookHistory {
    private static final int CAPACITY = 128;

    private final List<Outlook> outlooks =
            new ArrayList<>(List.of(new Outlook(Rulebook.DEFAULT, List.of(), List.of())));

    public Outlook latest() {
        return outlooks.get(outlooks.size() - 1);
    }

    public void add(Outlook outlook) {
        if (outlooks.size() == CAPACITY) {
            // The older half is thinned, so the history reaches far back and is exact for the recent past.
            for (int i = 1; i < CAPACITY / 4; i++) {
                outlooks.set(i, outlooks.get(2 * i));
            }
            outlooks.subList(CAPACITY / 4, CAPACITY / 2).clear();
        }
        latest().retire();
        outlooks.add(outlook);
    }

    /** The aim that a cell would have now, had it been there all along. */
    public Aim aim(String layer, Place place) {
        // Back to a moment at which its aim did not depend on what it had been, and then forward again.
        int from = outlooks.size() - 1;
        Demand demand = outlooks.get(from).demandOn(layer, place);
        Aim aim = demand.aim(place, Aim.RELEASED);
        while (from > 0 && aim != demand.aim(place, Aim.ACTIVE)) {
            demand = outlooks.get(--from).demandOn(layer, place);
            aim = demand.aim(place, Aim.RELEASED);
        }
        for (int i = from + 1; i < outlooks.size(); i++) {
            aim = outlooks.get(i).demandOn(layer, place).aim(place, aim);
        }
        return aim;
    }

    /** Whether a cell's proxy would be in reach now, had it been there all along. */
    public boolean wantsProxy(String layer, Place place) {
        for (int i = outlooks.size() - 1; i >= 0; i--) {
            Demand demand = outlooks.get(i).demandOn(layer, place);
            boolean kept = demand.holdsProxy(place, true);
            if (!kept || demand.holdsProxy(place, false)) {
                return kept;
            }
        }
        return false;
    }
}
