package dev.vicinity.internal.stream.keys;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;

/**
 * Follows keyed entities as they come, go and get other parents. Play is never refused for a key: an entity that comes to where
 * its key is taken loses it.
 */
public final class KeyKeeper implements EntityListener {
    private final World world;
    private final Keys keys;
    private boolean wasRoot;

    /** Whether trees are being put together from their parts, which is no doing of the game's. */
    private boolean rebuilding;

    public KeyKeeper(World world, Keys keys) {
        this.world = world;
        this.keys = keys;
    }

    /** Runs what stands entities from a file, or stands them again. Call {@link #settle} once the store is whole. */
    public void rebuild(Runnable work) {
        rebuilding = true;
        try {
            work.run();
        } finally {
            rebuilding = false;
        }
    }

    /** Leaves each key that a file has brought to the file's entity. */
    public void settle() {
        for (LiveEntity entity : keys.builtHolders()) {
            if (entity.owner == null) {
                yieldIfTaken(entity);
            }
        }
    }

    @Override
    public void shown(LiveEntity entity) {
        keys.list(entity);
    }

    @Override
    public void hidden(LiveEntity entity) {
        keys.unlist(entity);
    }

    @Override
    public void destroying(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            String key = each.worldKey();
            if (key != null) {
                keys.forget(key, each.id);
            }
        }
    }

    @Override
    public void reparenting(LiveEntity entity) {
        wasRoot = entity.parent() == null;
    }

    @Override
    public void reparented(LiveEntity entity) {
        if (entity.key() == null || entity.isInProxy()) {
            return;
        }
        keys.unlist(entity);
        if (!rebuilding) {
            boolean isRoot = entity.parent() == null;
            if (isRoot != wasRoot) {
                String undone = isRoot ? Builtin.CARRIED : Builtin.DETACHED;
                if (entity.fields(undone) == null) {
                    world.components.put(entity, isRoot ? Builtin.DETACHED : Builtin.CARRIED, Table.EMPTY);
                }
                world.components.put(entity, undone, null);
            }
            LiveEntity sibling = KeyChecks.childWith(entity.parent(), entity.key(), entity);
            if (sibling != null) {
                takeKey(entity, "a sibling has it");
            } else if (isRoot && !wasRoot && entity.fields(Builtin.DETACHED) != null) {
                yieldIfTaken(entity);
            }
        }
        if (!entity.isDormant()) {
            keys.list(entity);
        }
    }

    private void yieldIfTaken(LiveEntity entity) {
        String key = requireNonNull(entity.key());
        try {
            if (keys.holder(key, keys.bakedIds(List.of(key)).get(0), entity.id, false) != null) {
                takeKey(entity, "another root has it");
            }
        } catch (StoreException e) {
            takeKey(entity, "the entity that may have it cannot be read: " + e.getMessage());
        }
    }

    private void takeKey(LiveEntity entity, String why) {
        Log.warn(Holder.describe(entity.name(), entity.worldTransform()) + " loses its key "
                + Values.describe(entity.key()) + ", since " + why);
        keys.unlist(entity);
        for (String type : List.of(Builtin.KEY, Builtin.CARRIED, Builtin.DETACHED)) {
            world.components.put(entity, type, null);
        }
    }
}
