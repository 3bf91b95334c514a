package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Outlines the standing groups of one layer whose shapes differ from their stored copies. One in motion counts once it rests. */
final class LiveOutlines {
    /** Longer than a tick of physics, between which a falling body stands still. */
    private static final double SECONDS_TO_REST = 0.25;

    private record Live(Group group, Outlines outlines) {}

    private final Layer layer;
    private final Outliner outliner;
    private final Long2ObjectMap<Live> byRoot = new Long2ObjectOpenHashMap<>();

    /** With the time of each one's last change. */
    private final Map<Group, Double> changing = new LinkedHashMap<>();

    LiveOutlines(Layer layer, Outliner outliner) {
        this.layer = layer;
        this.outliner = outliner;
    }

    void changed(Group group, double now) {
        changing.put(group, now);
    }

    boolean hasNews() {
        return !changing.isEmpty() || byRoot.values().stream().anyMatch(live -> !differs(live.group));
    }

    /**
     * Takes in the groups that have come to rest by some time, and drops those that the store has caught up with.
     *
     * @param overridden hears of each cell that has a stored copy which counts no longer
     */
    void catchUp(double now, Consumer<Box> changed, Consumer<CellKey> overridden) {
        byRoot.values().removeIf(live -> {
            if (!differs(live.group)) {
                changed.accept(live.outlines.bounds());
            }
            return !differs(live.group);
        });
        changing.entrySet().removeIf(each -> {
            boolean rests = now - each.getValue() >= SECONDS_TO_REST;
            if (rests && differs(each.getKey())) {
                outline(each.getKey(), changed, overridden);
            }
            return rests;
        });
    }

    /** Puts its own outlines over an area in the place of the stored ones. */
    void amend(Box area, List<Outline> stored) {
        if (!byRoot.isEmpty()) {
            stored.removeIf(each -> byRoot.containsKey(each.root()));
            byRoot.values()
                    .forEach(live -> live.outlines.addOver(area, layer.lattice().torus(), stored));
        }
    }

    private boolean differs(Group group) {
        return group.exists() && group.isDirty() && group.cell().layer() == layer;
    }

    private void outline(Group group, Consumer<Box> changed, Consumer<CellKey> overridden) {
        List<Outline> all = new ArrayList<>();
        outliner.add(group.root.id, TreeEncoder.record(group.root), all);
        Outlines now = Outlines.of(all);
        Live before = byRoot.put(group.root.id, new Live(group, now));
        if (before == null) {
            overridden.accept(group.cell().key());
        } else {
            changed.accept(before.outlines.bounds());
        }
        changed.accept(now.bounds());
    }
}
