package dev.vicinity.network.internal.tree;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.overlay.Successors;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** The set-up's entities that do not travel, which a tree may be under. Their ids differ from run to run. */
    private final Map<String, Long> mounts = new HashMap<>();

    private final Long2ObjectMap<String> mountNames = new Long2ObjectOpenHashMap<>();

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

    /** Names the entities that are this process's alone. A server calls it once, after the set-up. */
    public void nameMounts() {
        Map<String, Integer> namesakes = new HashMap<>();
        for (LiveEntity entity : world.all()) {
            if (entity.owner == null && !entity.anyAbove(above -> above.isReplicated() || above.isFromStore())) {
                String name = entity.name() + "#" + namesakes.merge(entity.name(), 1, Integer::sum);
                mounts.put(name, entity.id);
                mountNames.put(entity.id, name);
            }
        }
    }

    /** Empty for an entity that {@link #nameMounts} has not named. */
    String nameOfMount(LiveEntity entity) {
        return mountNames.getOrDefault(entity.id, "");
    }

    @Nullable
    LiveEntity mount(String name) {
        Long id = mounts.get(name);
        return id == null ? null : world.get(id);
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
