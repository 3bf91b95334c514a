package dev.vicinity.internal.stream.keys;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.KeyIndex;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the entity that a key names in the whole world: among those that are built, in the stores and in the world file. */
public final class Keys {
    /** Finds the stored group that holds an entity which does not stand. */
    public interface Groups {
        /** With {@code generate}, a cell that its generator has forgotten is made again. */
        @Nullable
        Stored holding(long id, boolean generate);
    }

    public record Stored(Layer layer, CellKey cell, LogEntry entry) {
        String filing() {
            return Holder.inLayer(layer.name, layer.lattice().text(cell, layer.storey));
        }
    }

    /** The built entities with such a key, oldest first. A key has several only while a file's entities come to stand. */
    private final Map<String, List<LiveEntity>> built = new LinkedHashMap<>();

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Groups groups;
    private @Nullable KeyIndex index;

    public Keys(World world, Archive archive, Manifest manifest, Groups groups) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.groups = groups;
    }

    /** The index of the world file that is now open, or null. */
    public void setIndex(@Nullable KeyIndex opened) {
        index = opened == null || opened.isEmpty() ? null : opened;
    }

    /** 0 if no entity has the key. It may wait for the disk. */
    public long idOf(String key) {
        Holder holder = builtHolder(key, 0);
        if (holder != null) {
            return holder.id();
        }
        LongList bakedIds = bakedIds(List.of(key)).get(0);
        holder = storedHolder(key, bakedIds, 0, true);
        if (holder == null && !manifest.isAlone()) {
            long id = idElsewhere(key, bakedIds);
            if (id != 0) {
                return id;
            }
            holder = holder(key, bakedIds, 0, true);
        }
        return holder == null ? 0 : holder.id();
    }

    /** For each key, the ids in the world file that may have it. It waits for the disk once. */
    List<LongList> bakedIds(List<String> keys) {
        KeyIndex open = index;
        return open == null || keys.isEmpty()
                ? Collections.nCopies(keys.size(), LongList.of())
                : archive.call(unused -> keys.stream().map(open::candidates).toList());
    }

    /** Without {@code generate} it runs none of the game's code, and trusts the hint of a cell that was forgotten. */
    @Nullable
    Holder holder(String key, LongList bakedIds, long except, boolean generate) {
        Holder holder = builtHolder(key, except);
        return holder != null ? holder : storedHolder(key, bakedIds, except, generate);
    }

    /** A copy, with the oldest first among those of one key. */
    List<LiveEntity> builtHolders() {
        return built.values().stream().flatMap(List::stream).toList();
    }

    void list(LiveEntity entity) {
        String key = entity.worldKey();
        if (key != null && !entity.isInProxy()) {
            built.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(entity);
        }
    }

    void unlist(LiveEntity entity) {
        String key = entity.isPlain() ? null : entity.key();
        List<LiveEntity> holders = key == null ? null : built.get(key);
        if (holders != null && holders.remove(entity) && holders.isEmpty()) {
            built.remove(key);
        }
    }

    /** An entity is gone from the layers. The shelves that a restore has ready may bring it back. */
    void forget(String key, long id) {
        manifest.layers.forEach(layer -> archive.keys.forget(layer.contentShelf(), key, id));
    }

    /** 0 if no other process has it. Asking may have brought it here. */
    private long idElsewhere(String key, LongList bakedIds) {
        Authority authority = manifest.authority();
        KeyIndex open = index;
        // A root that has been handed to another server leaves the same tombstone as one that was destroyed.
        KeyIndex.Holder baked = open == null || bakedIds.isEmpty()
                ? null
                : archive.call(unused -> Optional.ofNullable(open.holderAmong(bakedIds, key)))
                        .orElse(null);
        return baked != null && authority.isElsewhere(baked.id())
                ? baked.id()
                : authority.holdersOf(key).stream()
                        .filter(authority::isElsewhere)
                        .findFirst()
                        .orElse(0L);
    }

    private @Nullable Holder builtHolder(String key, long except) {
        for (LiveEntity entity : built.getOrDefault(key, List.of())) {
            if (entity.id != except && !entity.isInProxy()) {
                return Holder.of(entity);
            }
        }
        return null;
    }

    private @Nullable Holder storedHolder(String key, LongList bakedIds, long except, boolean generate) {
        LongList ids = new LongArrayList(bakedIds);
        manifest.layers.forEach(layer -> archive.keys.addIdsOf(layer.contentShelf(), key, ids));
        for (int i = 0; i < ids.size(); i++) {
            Holder holder = ids.getLong(i) == except ? null : lookAt(ids.getLong(i), key, generate);
            if (holder != null) {
                return holder;
            }
        }
        return null;
    }

    private @Nullable Holder lookAt(long id, String key, boolean generate) {
        LiveEntity entity = world.get(id);
        if (entity != null) {
            return key.equals(entity.worldKey()) ? Holder.of(entity) : null;
        }
        Stored stored = groups.holding(id, generate);
        if (stored == null) {
            if (!Ids.isGenerated(id)) {
                forget(key, id);
            } else if (!generate) {
                return new Holder(id, "", Transform.IDENTITY, "");
            }
            return null;
        }
        WorldKeys.Keyed keyed = WorldKeys.find(stored.entry, key, id);
        return keyed == null ? null : new Holder(id, keyed.name(), stored.entry.rootTransform(), stored.filing());
    }
}
