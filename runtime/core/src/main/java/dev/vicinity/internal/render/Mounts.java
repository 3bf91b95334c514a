package dev.vicinity.internal.render;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The scene nodes that the game may hold, watched for what it does to them. */
final class Mounts {
    private final World world;
    final KeptSpatials kept;
    private final Tiles tiles;
    private final List<Mount> all = new ArrayList<>();

    /** By their spatials and their carriers. */
    private final IdentityHashMap<Spatial, Mount> owners = new IdentityHashMap<>();

    private final Predicate<Spatial> multiplying = this::multiplies;
    private final Predicate<Spatial> isOfAMount = owners::containsKey;

    Mounts(World world, Assets assets, Tiles tiles, Callbacks callbacks) {
        this.world = world;
        this.kept = new KeptSpatials(world, assets.spatials(), tiles.origin, callbacks);
        this.tiles = tiles;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void add(Mount mount) {
        if (mount.slot < 0) {
            mount.slot = all.size();
            all.add(mount);
            owners.put(mount.spatial, mount);
            owners.put(mount.carrier, mount);
            mount.multiplying = multiplying;
            mount.isOfAMount = isOfAMount;
            mount.onPlaced = kept::placed;
        }
    }

    void remove(Mount mount) {
        owners.remove(mount.spatial);
        owners.remove(mount.carrier);
        Mount last = mount.slot < 0 ? mount : all.remove(all.size() - 1);
        if (last != mount) {
            last.slot = mount.slot;
            all.set(last.slot, last);
        }
    }

    @Nullable
    @SuppressWarnings("ReferenceEquality")
    LiveEntity entityOf(Spatial spatial) {
        Mount mount = owners.get(spatial);
        return mount != null && mount.spatial == spatial ? mount.entity : null;
    }

    /** The entity whose spatial or carrier this is. */
    @Nullable
    LiveEntity ownerOf(Spatial spatial) {
        Mount mount = owners.get(spatial);
        return mount == null ? null : mount.entity;
    }

    void forEach(Consumer<Mount> visitor) {
        all.forEach(visitor);
    }

    void placeAll() {
        // Parents first, since placing one outdates the world transforms under it.
        for (Mount top : all) {
            LiveEntity parent = top.entity.parent();
            if (parent == null || !(parent.visual instanceof Mount)) {
                placeTree(top.entity);
            }
        }
    }

    void pullAll() {
        for (int i = 0; i < all.size(); i++) {
            pull(all.get(i));
        }
    }

    void pull(Mount mount) {
        if (mount.wasMoved()) {
            try {
                world.setTransform(mount.entity, mount.pulled());
            } catch (InputException e) {
                Log.warn("a move of the spatial " + Values.describe(mount.entity.name()) + " is undone: "
                        + e.getMessage());
            }
            mount.acknowledge();
            placeTree(mount.entity);
        }
    }

    void destroyTaken() {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).wasTaken()) {
                all.stream().filter(Mount::wasTaken).toList().forEach(mount -> world.destroy(mount.entity));
                return;
            }
        }
    }

    /** Writes a node's place back to its entity, and the whole state of what the game has put there. */
    void store(Mount mount) {
        kept.store(mount, () -> pull(mount));
    }

    void leaveAll() {
        all.forEach(kept::leave);
    }

    private void placeTree(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.visual instanceof Mount mount && mount.slot >= 0) {
                mount.place(tiles);
            }
        }
    }

    private boolean multiplies(Spatial spatial) {
        if (owners.containsKey(spatial)) {
            return true;
        }
        for (Spatial above = spatial.getParent(); above != null; above = above.getParent()) {
            Mount mount = owners.get(above);
            if (mount != null) {
                return mount.multiplies(spatial);
            }
        }
        return false;
    }
}
