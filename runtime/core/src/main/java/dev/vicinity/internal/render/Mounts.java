package dev.vicinity.internal.render;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scene nodes that the game may hold, watched for what it does to them. */
final class Mounts {
    private final World world;
    private final Assets assets;
    private final Tiles tiles;
    private final List<Mount> all = new ArrayList<>();
    private final IdentityHashMap<Spatial, LiveEntity> entities = new IdentityHashMap<>();

    Mounts(World world, Assets assets, Tiles tiles) {
        this.world = world;
        this.assets = assets;
        this.tiles = tiles;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    void add(Mount mount) {
        if (mount.slot < 0) {
            mount.slot = all.size();
            all.add(mount);
            entities.put(mount.spatial, mount.entity);
        }
    }

    void remove(Mount mount) {
        entities.remove(mount.spatial);
        Mount last = mount.slot < 0 ? mount : all.remove(all.size() - 1);
        if (last != mount) {
            last.slot = mount.slot;
            all.set(last.slot, last);
        }
    }

    @Nullable
    LiveEntity entityOf(Spatial spatial) {
        return entities.get(spatial);
    }

    void placeAll() {
        all.forEach(mount -> mount.place(tiles));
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
            mount.place(tiles);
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

    /** Writes a node's place back to its entity, and a captured object's whole state. */
    void store(Mount mount) {
        pull(mount);
        if (mount.isCaptured()) {
            try {
                world.components.put(
                        mount.entity,
                        Builtin.SPATIAL,
                        Table.of("data", assets.spatials().write(mount.spatial)));
            } catch (RuntimeException e) {
                Log.error(
                        "the spatial " + Values.describe(mount.entity.name())
                                + " keeps the state that was last stored: " + e.getMessage(),
                        e);
            }
        }
    }
}
