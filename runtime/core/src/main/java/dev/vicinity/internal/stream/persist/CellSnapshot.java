package dev.vicinity.internal.stream.persist;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.Originals;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.port.Tally;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One cell as a bake or a save is to write it: what is stored, with its standing groups as they are now. */
public final class CellSnapshot {
    private final Address address;
    private final Set<Store> stores;

    /** The cell's line, without the changes of its standing groups. */
    private final ManifestLine line;

    /** The line of the world file, if that has the cell. */
    private final @Nullable ManifestLine bakedLine;

    private final Address proxyAddress;
    private final @Nullable Store proxyStore;

    /** The roots whose stored copies are out of date, and the changed groups that stand in the cell's square. */
    private LongSet outdated = LongSets.EMPTY_SET;

    private List<LogEntry> fresh = List.of();
    private final Tally difference = new Tally();
    private @Nullable Box freshFootprint;

    CellSnapshot(Layer layer, ManifestLine line, @Nullable Cell cell) {
        this.line = line;
        this.bakedLine = cell == null ? null : cell.stored().bakedLine();
        this.address = new Address(layer.contentShelf(), line.key());
        this.stores = cell == null ? Set.of() : Set.copyOf(cell.stored().stores());
        this.proxyAddress = new Address(layer.proxyShelf(), line.key());
        this.proxyStore =
                cell == null || cell.proxy() == null ? null : cell.proxy().store();
    }

    public ManifestLine line() {
        return line.withContent(
                line.groups() + difference.groups(),
                line.entities() + difference.entities(),
                line.bytes() + difference.bytes(),
                freshFootprint);
    }

    /** Whether no standing group has changed the cell. */
    public boolean isAsStored() {
        return outdated.isEmpty() && fresh.isEmpty();
    }

    boolean hasFreshReferences() {
        return fresh.stream().anyMatch(LogEntry::refersToEntities);
    }

    /** On the worker: all the cell's groups, in order of id. */
    public List<LogEntry> groups(Shelves shelves) {
        List<LogEntry> groups = new ArrayList<>(fresh);
        for (StoredGroup stored : shelves.groups(address, stores)) {
            if (!outdated.contains(stored.entry().rootId())) {
                groups.add(stored.entry());
            }
        }
        if (groups.size() != line().groups()) {
            throw new DamagedDataException(
                    "cell " + line.key() + " holds " + groups.size() + " of its " + line().groups() + " groups");
        }
        groups.sort(Comparator.comparingLong(LogEntry::rootId));
        return groups;
    }

    /** On the worker: one entry or tombstone for each group that differs from the world file, in order of id. */
    public Collection<LogEntry> changes(Shelves shelves) {
        Map<Long, LogEntry> changes = new TreeMap<>();
        for (Store store : stores) {
            shelves.changes(address, store)
                    .forEach(entry ->
                            changes.merge(entry.rootId(), entry, (one, other) -> one.isTombstone() ? other : one));
        }
        outdated.forEach((long id) ->
                changes.compute(id, (root, stored) -> Ids.isBaked(root) ? LogEntry.tombstone(root) : null));
        fresh.forEach(entry -> changes.put(entry.rootId(), entry));
        return changes.values();
    }

    /** On the worker: what the world file has in place of some {@link #changes}. */
    public Originals originals(Collection<LogEntry> changes, Relief relief, Shelves shelves) {
        if (bakedLine == null) {
            return Originals.NONE;
        }
        List<LogEntry> groups;
        try {
            groups = shelves.baseGroups(
                    address,
                    LongOpenHashSet.toSet(
                            changes.stream().mapToLong(LogEntry::rootId).filter(Ids::isBaked)));
        } catch (StoreException damaged) {
            // The save is still good for its own world, and a patch takes these groups whole.
            groups = List.of();
        }
        return originals(groups, bakedLine, relief);
    }

    /** On any thread: some groups of a cell of the world file, with how they stood. */
    public static Originals originals(List<LogEntry> groups, ManifestLine bakedLine, Relief relief) {
        List<LogEntry> settled = new ArrayList<>(0);
        for (LogEntry entry : relief.equals(Relief.NONE) ? List.<LogEntry>of() : groups) {
            EntityRecord record = new RecordReader().group(entry);
            if (OnGround.anyMarked(record)) {
                settled.add(new RecordWriter().group(entry.ids(), new OnGround(relief).settled(record)));
            }
        }
        return new Originals(groups, settled, bakedLine.authoredRecords() > 0, bakedLine.suppressed());
    }

    /** On the worker: the encoded proxy, or no bytes if none is authored. */
    public byte[] authoredProxy(Shelves shelves) {
        if (line.authoredRecords() == 0) {
            return new byte[0];
        }
        return proxyStore == null ? shelves.readBase(proxyAddress) : shelves.read(proxyStore, proxyAddress);
    }

    void remove(Group group) {
        if (outdated.isEmpty()) {
            outdated = new LongOpenHashSet();
        }
        outdated.add(group.root.id);
        difference.add(-1, -group.entities(), -group.bytes());
    }

    void add(LogEntry entry, @Nullable Box footprint) {
        freshFootprint = Box.union(freshFootprint, footprint);
        if (fresh.isEmpty()) {
            fresh = new ArrayList<>();
        }
        fresh.add(entry);
        difference.add(1, entry.ids().length, entry.size());
    }
}
