package dev.vicinity.navigation.internal.obstacle;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.BoxIndex;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The obstacles that the store does not have as they are now: those of ordinary entities, and those of standing groups that have
 * changed. Such a group is <em>taken over</em>, and its stored copy does not count until it is released. A group that only lands and
 * leaves costs nothing here.
 */
public final class LiveObstacles implements EntityListener {
    private final World world;
    private final Assets assets;
    private final StoredAreas areas;
    private final Consumer<Box> changed;

    private final Map<LiveEntity, Obstacle> obstacles = new HashMap<>();
    private final BoxIndex<LiveEntity> places = new BoxIndex<>();
    private final Long2ObjectMap<LiveEntity> takenOver = new Long2ObjectOpenHashMap<>();

    /** The trees that are to be measured again. */
    private final Set<LiveEntity> touched = new LinkedHashSet<>();

    /** The keys of {@link #takenOver} for other threads; null once those have changed. */
    private @Nullable LongSet snapshot;

    /** {@code changed} is told of each box in which something has come or gone. */
    public LiveObstacles(World world, Assets assets, StoredAreas areas, Consumer<Box> changed) {
        this.world = world;
        this.assets = assets;
        this.areas = areas;
        this.changed = changed;
    }

    public boolean hasNews() {
        return !touched.isEmpty();
    }

    /** Measures what has been touched, and tells of the changes. */
    public void catchUp() {
        if (touched.isEmpty()) {
            return;
        }
        List<LiveEntity> tops = List.copyOf(touched);
        try (Lease lease = assets.cache.lease()) {
            for (LiveEntity top : tops) {
                if (!top.isGone() && !top.isDormant() && !top.isInProxy()) {
                    measure(top, lease);
                }
            }
        }
        touched.clear();
    }

    /** Those that reach into an area, on whichever repeat of the map. */
    public List<Obstacle> over(Box area, Torus map) {
        List<Obstacle> found = new ArrayList<>();
        places.visit(box -> map.meets(box, area), entity -> {
            if (areas.counts(entity)) {
                found.add(obstacles.get(entity));
            }
        });
        return found;
    }

    /** The ids of the roots of the groups that are taken over. The set never changes. */
    public LongSet takenOver() {
        if (snapshot == null) {
            snapshot = new LongOpenHashSet(takenOver.keySet());
        }
        return snapshot;
    }

    /** Call it when the store has changed. Listeners do not hear of the release of a lone model, which a group may have become. */
    public void forgetReleased() {
        if (takenOver.values().removeIf(LiveEntity::isGone)) {
            snapshot = null;
        }
    }

    /** Call it when the game has defined a type in place of a built-in one. */
    public void measureAll() {
        world.all().forEach(this::shown);
        touched.addAll(obstacles.keySet());
    }

    /** Has an entity and its descendants measured again. */
    public void touch(LiveEntity top) {
        touched.add(top);
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.owner instanceof Group group) {
            if (group.isDirty() && (group.root == entity || hasCollider(entity))) {
                touch(entity);
            }
        } else if (hasCollider(entity)) {
            touch(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!obstacles.isEmpty()) {
            put(entity, null);
        }
        if (!takenOver.isEmpty() && takenOver.remove(entity.id) != null) {
            snapshot = null;
            if (entity.owner instanceof Group group) {
                tellOfFootprint(group);
            }
        }
    }

    @Override
    public void spawned(LiveEntity top) {
        moved(top);
    }

    @Override
    public void destroying(LiveEntity top) {
        reparenting(top);
    }

    @Override
    public void reparenting(LiveEntity entity) {
        LiveEntity root = rootOf(entity);
        if (root != entity
                && root.owner instanceof Group
                && !takenOver.containsKey(root.id)
                && mayHaveColliders(entity)) {
            touch(root);
        }
    }

    @Override
    public void reparented(LiveEntity entity) {
        moved(entity);
    }

    @Override
    public void moved(LiveEntity entity) {
        if ((!entity.isPlain() || entity.hasChildren()) && mayHaveColliders(entity) && !isKnownToMove(entity)) {
            touch(entity);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(BodyFields.COLLIDER) || (type.equals(Builtin.MODEL) && hasCollider(entity))) {
            touch(entity);
        } else if (type.equals(BodyFields.RIGID_BODY)) {
            moved(entity);
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        if (Roles.bearsOnMoving(type) && mayHaveColliders(entity)) {
            touch(entity);
        }
    }

    /** Whether it moves by itself, and nothing here or in the store says otherwise. */
    private boolean isKnownToMove(LiveEntity entity) {
        return !entity.hasChildren()
                && Roles.moves(entity.components(), world.types)
                && !obstacles.containsKey(entity)
                && (!(entity.owner instanceof Group group) || takenOver.containsKey(group.root.id));
    }

    private void measure(LiveEntity top, Lease lease) {
        LiveEntity root = rootOf(top);
        LiveEntity from = top;
        if (root.owner instanceof Group group && takenOver.get(root.id) != root) {
            if (group.isStored()
                    && !group.isDirty()
                    && !root.anyInTree(each -> each.owner != group || obstacles.containsKey(each))) {
                return;
            }
            takenOver.put(root.id, root);
            snapshot = null;
            tellOfFootprint(group);
            from = root;
        }
        LiveEntity parent = from.parent();
        boolean isCarried = parent != null && parent.anyAbove(above -> Roles.moves(above.components(), world.types));
        measure(from, root.id, isCarried, lease);
    }

    private void measure(LiveEntity entity, long root, boolean isCarried, Lease lease) {
        Table components = entity.components();
        boolean moves = isCarried || Roles.moves(components, world.types);
        put(
                entity,
                moves || !Roles.hasCollider(components, world.types)
                        ? null
                        : Obstacle.of(root, entity.placement(), components, assets, lease));
        for (LiveEntity child = entity.firstChild(); child != null; child = child.nextSibling()) {
            measure(child, root, moves, lease);
        }
    }

    private void put(LiveEntity entity, @Nullable Obstacle now) {
        Obstacle before = now == null ? obstacles.remove(entity) : obstacles.put(entity, now);
        if (now != null && now.isLike(before)) {
            return;
        }
        if (before != null) {
            places.remove(entity);
            changed.accept(before.bounds());
        }
        if (now != null) {
            places.put(entity, now.bounds());
            changed.accept(now.bounds());
        }
    }

    private void tellOfFootprint(Group group) {
        Box footprint = areas.footprint(group.cell());
        if (footprint != null) {
            changed.accept(footprint);
        }
    }

    private static boolean mayHaveColliders(LiveEntity top) {
        return top.rowsBelow() > 0 || top.anyInTree(LiveObstacles::hasCollider);
    }

    private static boolean hasCollider(LiveEntity entity) {
        return !entity.isPlain() && entity.fields(BodyFields.COLLIDER) != null;
    }

    private static LiveEntity rootOf(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return parent == null ? entity : rootOf(parent);
    }
}
