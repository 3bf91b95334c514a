package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Replaces the logs of one cell with an overlay. What stands stays as it is, for the caller to bring into line. */
public final class Rewrite {
    record Parts(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            Configuration configuration,
            CellMeasure measure) {}

    /**
     * A root that stands, here or anywhere, and is not as the cell is to have it.
     *
     * @param before its stored copy in this cell until now
     * @param after null if the cell is not to have it
     */
    public record Mismatch(
            long root, @Nullable LogEntry before, @Nullable LogEntry after) {}

    /** {@code landing} has the groups that are new to the store and do not stand. */
    public record Result(List<Mismatch> mismatches, List<LogEntry> landing) {}

    /** @param base of the world file's groups, all if any group stood, and otherwise those that either overlay replaces */
    private record Read(
            Long2ObjectMap<StoredGroup> logs, Long2ObjectMap<LogEntry> base, Overlay overlay, ManifestLine line) {}

    private final Parts parts;
    private final CellAddress address;
    private final Overlay wanted;
    private final int shelf;
    private final int writes;
    private final boolean anyStood;
    private final Future<Read> read;

    Rewrite(Parts parts, CellAddress address, Overlay wanted) {
        this.parts = parts;
        this.address = address;
        this.wanted = wanted;
        Layer layer = layer();
        Cell cell = parts.manifest.find(layer, address.key());
        shelf = layer.contentShelf();
        writes = cell == null ? 0 : cell.stored().writes();
        anyStood = cell != null && cell.standing().count() > 0;
        Set<Store> stores = cell == null ? Set.of() : cell.stored().stores();
        ManifestLine baked = Objects.requireNonNullElse(
                cell == null ? null : cell.stored().bakedLine(), ManifestLine.blank(address.key()));
        // Making the cell again would take away what stands, and bring it back.
        boolean keepsGenerated = anyStood && cell != null && cell.stored().isGenerated() && !wanted.isGenerated();
        Lattice lattice = layer.lattice();
        read = parts.archive.submit(shelves -> read(shelves, stores, baked, lattice, keepsGenerated));
    }

    public CellAddress address() {
        return address;
    }

    /** Whether {@link #finish} need not wait for the worker. */
    public boolean isReady() {
        return read.isDone();
    }

    /** Runs no hook. If the cell has changed since it was read, it is read again. */
    public Result finish() {
        Cell now = parts.manifest.find(layer(), address.key());
        boolean isOutdated = shelf != layer().contentShelf()
                || writes != (now == null ? 0 : now.stored().writes())
                || (now != null && now.standing().count() > 0 && !anyStood);
        if (isOutdated) {
            return new Rewrite(parts, address, wanted).finish();
        }
        Result result = new Result(new ArrayList<>(), new ArrayList<>());
        Read stored = Archive.await(read);
        if (!wanted.isEmpty() || (now != null && (now.isChanged() || anyStood))) {
            Cell cell = parts.manifest.cell(layer(), address.key());
            cell.change(() -> replace(cell, stored, result));
        }
        return result;
    }

    private Layer layer() {
        return parts.manifest.layer(address.layer(), address.storey());
    }

    private Read read(Shelves shelves, Set<Store> stores, ManifestLine baked, Lattice lattice, boolean keepsGenerated) {
        Address place = new Address(shelf, address.key());
        Long2ObjectMap<StoredGroup> logs = Overlays.logs(shelves, place, stores);
        Overlay overlay = Overlay.ofAll(wanted.isGenerated() || keepsGenerated);
        if (keepsGenerated) {
            logs.values().stream()
                    .map(StoredGroup::entry)
                    .filter(entry -> Ids.isGenerated(entry.rootId()))
                    .forEach(overlay::put);
        }
        overlay.entries.putAll(wanted.entries);
        LongSet roots = LongOpenHashSet.toSet(LongStream.concat(
                        logs.keySet().longStream(), overlay.entries.keySet().longStream())
                .filter(Ids::isBaked));
        Long2ObjectMap<LogEntry> base = new Long2ObjectOpenHashMap<>();
        if (baked.groups() > 0) {
            (anyStood ? shelves.baseGroups(place) : shelves.baseGroups(place, roots))
                    .forEach(entry -> base.put(entry.rootId(), entry));
        }
        overlay.entries.values().removeIf(entry -> entry.isTombstone() && !base.containsKey(entry.rootId()));
        List<LogEntry> replaced = base.values().stream()
                .filter(entry -> overlay.entries.containsKey(entry.rootId()))
                .toList();
        return new Read(
                logs,
                base,
                overlay,
                parts.measure.amend(baked, lattice, overlay.entries.values(), replaced, overlay.isGenerated()));
    }

    private void replace(Cell cell, Read stored, Result result) {
        LongSet roots = new LongLinkedOpenHashSet(stored.overlay.entries.keySet());
        roots.addAll(stored.logs.keySet());
        cell.standing().built().forEach(group -> roots.add(group.root.id));
        ManifestLine line = stored.line;
        List<StoredGroup> logs = new ArrayList<>();
        LongSet unstored = new LongOpenHashSet(0);
        for (long root : roots) {
            StoredGroup old = stored.logs.get(root);
            LogEntry entry = stored.overlay.entries.get(root);
            LogEntry before = present(old == null ? null : old.entry(), stored.base.get(root));
            LogEntry after = present(entry, stored.base.get(root));
            boolean differs = after == null ? before != null : !after.hasSameBytes(before);
            LiveEntity standing = differs ? parts.world.get(root) : parts.world.built(root);
            Group group = Group.rootedAt(standing);
            Store store = old != null ? old.store() : parts.configuration.storeOr(null);
            if (group != null && group.cell() == cell) {
                store = group.store;
                line = minus(line, after).withMore(1, group.entities(), group.bytes());
                if (after == null) {
                    unstored.add(root);
                }
                if (differs || after == null || group.isDirty()) {
                    group.markDirty();
                    result.mismatches.add(new Mismatch(root, before, after));
                }
            } else if (after != null && standing != null) {
                // Filing the standing group here will count it.
                line = minus(line, after);
                entry = LogEntry.tombstone(root);
                result.mismatches.add(new Mismatch(root, null, after));
            } else if (after != null && differs) {
                Arrays.stream(after.ids()).forEach(parts.world.absences::revived);
                CellMeasure.noteHeight(cell.layer(), after);
                result.landing.add(after);
            }
            if (entry != null) {
                logs.add(new StoredGroup(store, cell.address(), entry));
            }
        }
        if (!(wanted.isEmpty() && cell.stored().isPristine())) {
            write(cell, logs, line, unstored);
        }
    }

    private void write(Cell cell, List<StoredGroup> logs, ManifestLine line, LongSet unstored) {
        LayerGenerator generator = LayerGenerator.of(cell.layer());
        if (generator != null && cell.stored().isGenerated() && !line.notes().generated()) {
            generator.noteUnmade();
        }
        parts.ledger.logs.replace(cell, logs, line, group -> !unstored.contains(group.root.id));
    }

    private static @Nullable LogEntry present(@Nullable LogEntry over, @Nullable LogEntry base) {
        return over == null ? base : over.isTombstone() ? null : over;
    }

    private static ManifestLine minus(ManifestLine line, @Nullable LogEntry group) {
        return group == null ? line : line.withMore(-1, -group.ids().length, -group.size());
    }
}
