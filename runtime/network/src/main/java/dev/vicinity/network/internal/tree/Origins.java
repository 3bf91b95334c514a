package dev.vicinity.network.internal.tree;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.overlay.Successors;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Every process runs the level's set-up, and so makes its replicated entities again. Each is named by its name and its place among
 * its namesakes, so that it exists once, and so that the handles from the set-up lead to that one.
 */
public final class Origins {
    private final World world;
    private final Successors successors;
    private final GroupMover mover;

    /** The set-up's entities that have made way. */
    private final Map<String, Long> awaited = new HashMap<>();

    private boolean anyReplaced;

    public Origins(World world, Successors successors, GroupMover mover) {
        this.world = world;
        this.successors = successors;
        this.mover = mover;
    }

    /** The roots of the game's own replicated trees that stand now, by origin. */
    public Map<String, LiveEntity> ofSetUp() {
        Map<String, LiveEntity> roots = new LinkedHashMap<>();
        Map<String, Integer> namesakes = new HashMap<>();
        for (LiveEntity entity : world.all()) {
            LiveEntity parent = entity.parent();
            if (entity.isReplicated()
                    && entity.owner == null
                    && !entity.isFromStore()
                    && (parent == null || !parent.anyAbove(above -> above.isReplicated() || above.isFromStore()))) {
                String name = entity.key() == null ? entity.name() : "key " + entity.key();
                roots.put(name + "#" + namesakes.merge(name, 1, Integer::sum), entity);
            }
        }
        return roots;
    }

    /** Takes away one of the set-up's, since the one that counts is elsewhere. */
    public void makeWay(String origin, LiveEntity root) {
        awaited.put(origin, root.id);
        if (!root.isGone()) {
            mover.remove(root, StopReason.RELEASED, below -> false);
        }
    }

    /** A tree is about to stand. */
    public void arriving(String origin, long root) {
        Long before = awaited.get(origin);
        if (before != null && before != root) {
            replace(before, root);
            awaited.put(origin, root);
        }
    }

    /** Has the handles of an entity that is gone lead to another. */
    public void replace(long id, long successor) {
        successors.replace(id, successor);
        anyReplaced = true;
    }

    /** For a table that was made before some of its entities were replaced. */
    public Table withLatestHandles(Table table) {
        return table.refersToEntities() ? References.map(table, successors::latestOf) : table;
    }

    public void updateStoredHandles() {
        if (anyReplaced) {
            anyReplaced = false;
            successors.updateStoredHandles(world);
        }
    }
}
