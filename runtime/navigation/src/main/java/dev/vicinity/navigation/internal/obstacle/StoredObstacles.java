package dev.vicinity.navigation.internal.obstacle;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the obstacles in stored cells, on one ground, and builds no entity. One thread at a time uses it. */
public final class StoredObstacles {
    private final Types types;
    private final Assets assets;
    private final Relief relief;
    private final Map<Columns, List<Obstacle>> known = new WeakHashMap<>();

    /** For the groups that are measured from the ground: the box around the places where they are. */
    private final Map<Columns, Long2ObjectMap<Box>> feet = new WeakHashMap<>();

    public StoredObstacles(Types types, Assets assets, Relief relief) {
        this.types = types;
        this.assets = assets;
        this.relief = relief;
    }

    public Relief relief() {
        return relief;
    }

    public List<Obstacle> in(Columns cell, Lease lease) {
        return known.computeIfAbsent(cell, unused -> find(cell, lease));
    }

    /** Where an obstacle that it has found takes its height from the ground; null if it takes none. */
    public @Nullable Box feetOf(Obstacle obstacle, Columns cell) {
        Long2ObjectMap<Box> byRoot = feet.get(cell);
        return byRoot == null ? null : byRoot.get(obstacle.root());
    }

    private List<Obstacle> find(Columns cell, Lease lease) {
        Set<Table> colliding = Collections.newSetFromMap(new IdentityHashMap<>());
        cell.componentTables().stream()
                .filter(components -> Roles.hasCollider(components, types))
                .forEach(colliding::add);
        List<Obstacle> found = new ArrayList<>();
        OnGround onGround = new OnGround(relief);
        for (int row = 0; row < cell.rows() && !colliding.isEmpty(); row++) {
            if (colliding.contains(components(cell, row))) {
                int group = cell.groupOf(row);
                int first = cell.firstRow(group);
                int end = cell.firstRow(group + 1);
                EntityRecord stored = tree(cell, first, end);
                EntityRecord root = onGround.settled(stored);
                if (OnGround.anyMarked(stored)) {
                    feet.computeIfAbsent(cell, unused -> new Long2ObjectOpenHashMap<>())
                            .put(cell.id(first), enclose(root, Placement.of(root.transform()), new Box()));
                }
                add(
                        root,
                        Placement.of(root.transform()),
                        colliding,
                        (place, components) ->
                                found.add(Obstacle.of(cell.id(first), place, components, assets, lease)));
                row = end - 1;
            }
        }
        return found;
    }

    private void add(EntityRecord record, Placement place, Set<Table> colliding, BiConsumer<Placement, Table> found) {
        if (Roles.moves(record.components(), types)) {
            return;
        }
        if (colliding.contains(record.components())) {
            found.accept(place, record.components());
        }
        record.children().forEach(child -> add(child, place.child(child.transform()), colliding, found));
    }

    /** The places and components of a row and of its descendants, which lie before {@code end}. */
    private static EntityRecord tree(Columns cell, int row, int end) {
        List<EntityRecord> children = new ArrayList<>(0);
        for (int below = row + 1; below < end && cell.depth(below) > cell.depth(row); below++) {
            if (cell.depth(below) == cell.depth(row) + 1) {
                children.add(tree(cell, below, end));
            }
        }
        return new EntityRecord("", cell.transform(row, Double.NaN), components(cell, row), Table.EMPTY, children);
    }

    private static Box enclose(EntityRecord record, Placement place, Box box) {
        record.children().forEach(child -> enclose(child, place.child(child.transform()), box));
        return box.enclose(Box.around(place.transform().position(), 0));
    }

    private static Table components(Columns cell, int row) {
        return cell.componentTables().get(cell.componentTable(row));
    }
}
