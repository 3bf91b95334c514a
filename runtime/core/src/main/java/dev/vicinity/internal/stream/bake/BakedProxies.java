package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.Objects;

/**
 * On the worker: gives the derived proxies that a bake stores. A proxy that would come out wrong, for want of terrain or of art,
 * is taken from the open world file if that has it, and is otherwise left for the game to derive.
 */
final class BakedProxies {
    private static final byte[] NONE = {};

    private final ScenePort scene;
    private final ArtCache art;
    private final Shelves shelves;
    private final FarFieldLosses losses;
    private final Relief relief;

    BakedProxies(World world, ScenePort scene, ArtCache art, Shelves shelves, FarFieldLosses losses) {
        this.scene = scene;
        this.art = art;
        this.shelves = shelves;
        this.losses = losses;
        this.relief = world.relief;
    }

    /** No bytes if no proxy is to be stored. {@code asStored}: no standing group has changed the cell. */
    byte[] ofCell(Layer layer, Derivation derivation, CellKey key, List<LogEntry> groups, boolean asStored) {
        List<EntityRecord> records =
                groups.stream().map(new RecordReader()::group).toList();
        // Boxes are quickly derived, and then stand on whatever terrain the game has.
        return !derivation.merges() && records.stream().anyMatch(OnGround::anyMarked)
                ? NONE
                : of(layer, derivation, key, records, asStored);
    }

    /** The proxy of a square of any level, from its groups or from the proxies of its parts. */
    byte[] of(Layer level, Derivation derivation, CellKey key, List<EntityRecord> records, boolean asStored) {
        if (relief.equals(Relief.NONE) && records.stream().anyMatch(OnGround::anyMarked)) {
            byte[] kept = asStored ? inWorldFile(level, key) : NONE;
            if (kept.length == 0) {
                losses.noteMissingTerrain(level.name);
            }
            return kept;
        }
        byte[] proxy = asStored && level.proxyLevel == 0 && derivation.merges() ? mergedInThisRun(level, key) : NONE;
        if (proxy.length == 0) {
            try (Lease lease = art.lease()) {
                proxy = derivation.derive(records, level.lattice().size(), relief, lease);
            }
        }
        String missing = !derivation.readsModels()
                ? null
                : records.stream()
                        .map(scene::missingArt)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        if (missing == null) {
            return proxy;
        }
        byte[] kept = asStored ? inWorldFile(level, key) : NONE;
        if (kept.length == 0) {
            losses.noteMissingArt(level.name, missing);
        }
        return kept;
    }

    private byte[] inWorldFile(Layer level, CellKey key) {
        Cell cell = level.grid().peek(key);
        boolean holds = cell == null
                ? level.pages() != null && !level.pages().changes().rederived()
                : cell.proxy() != null && cell.proxy().isInWorldFile();
        try {
            return holds ? shelves.readBase(new Address(level.proxyShelf(), key)) : NONE;
        } catch (StoreException | DamagedDataException asIfItHadNone) {
            return NONE;
        }
    }

    private byte[] mergedInThisRun(Layer layer, CellKey key) {
        Cell cell = layer.grid().peek(key);
        ProxySlot slot = cell == null ? null : cell.proxy();
        return slot == null || slot.isInWorldFile() || slot.store() == null || !slot.isStored()
                ? NONE
                : shelves.read(slot.store(), new Address(layer.proxyShelf(), key));
    }
}
