package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** The part of the {@link Ledger} that writes the cells' logs, and counts what they hold. It runs no hook. */
public final class CellLogs {
    private final Ledger ledger;
    private final Manifest manifest;
    private final Archive archive;
    private final World world;
    private final Journeys journeys;
    private final RecordWriter writer = new RecordWriter();

    /** Whether any entry that was stored refers to an entity. If none does, a bake saves two passes. */
    private boolean anyReferences;

    CellLogs(Ledger ledger, Manifest manifest, Archive archive, World world, Journeys journeys) {
        this.ledger = ledger;
        this.manifest = manifest;
        this.archive = archive;
        this.world = world;
        this.journeys = journeys;
    }

    /** Encodes a group that has no entities yet, and grows its cell's bounds around it. */
    public LogEntry prepare(Cell cell, long[] ids, EntityRecord given) {
        Lattice lattice = cell.lattice();
        EntityRecord record =
                lattice.torus().wraps() ? given.placed(lattice.torus().wrap(given.transform())) : given;
        LogEntry entry = writer.group(
                ids, journeys.departing(world.types.versions.stamped(OwnRefs.resolve(record, part -> ids[part]))));
        if (lattice.measured()) {
            ledger.contentBounds.grow(
                    cell, ledger.contentBounds.of(given.placed(lattice.beside(cell.key(), given.transform()))));
        }
        ledger.footprints.note(cell, record);
        double reach = WideGroups.reach(record);
        cell.layer().wide.note(ids[0], record.name(), cell, reach);
        ContentBounds.noteHeights(cell.layer(), record.transform(), reach);
        return entry;
    }

    /** Files a prepared group, whole or not at all. */
    public void addStored(Cell cell, Store store, LogEntry entry) {
        append(cell, store, entry);
        countStored(cell, store, entry);
    }

    /** Files all that a generator has made of a cell. A {@code pristine} one holds nothing else, and so is no change. */
    public void addGenerated(Cell cell, Store store, List<LogEntry> entries, boolean pristine) {
        cell.markGenerated(false);
        for (LogEntry entry : entries) {
            appendUntold(cell, store, entry);
            countStored(cell, store, entry);
        }
        cell.markGenerated(pristine);
        if (!pristine) {
            manifest.tellRewritten(cell);
        }
    }

    /**
     * Replaces a cell's logs, and takes its totals from a line that counts its standing groups as they are now. The listeners hear
     * of no entry. The caller reviews the cell.
     */
    public void replace(Cell cell, List<StoredGroup> logs, ManifestLine line, Predicate<Group> isStored) {
        cell.cancelLoad();
        cell.setAdditions(null);
        cell.stored().stores().forEach(store -> archive.erase(store, cell.address()));
        cell.stored().inMemory = false;
        cell.stored().inVfs = false;
        cell.stored().writes++;
        cell.stored().generated = false;
        cell.stored().pristine = false;
        ledger.away().thinned(cell.address());
        for (StoredGroup group : logs) {
            appendUntold(cell, group.store(), group.entry());
            if (!group.entry().isTombstone() && !world.has(group.entry().rootId())) {
                ledger.away().wentAway(group);
            }
        }
        cell.standing().built().forEach(group -> group.stored = isStored.test(group));
        adopt(cell, line, Set.of());
    }

    public void dropStored(Cell cell, StoredGroup group) {
        cell.layer().wide.forget(group.entry().rootId());
        changeGroups(cell, -1, -group.entry().ids().length, -group.entry().size());
        append(cell, group.store(), LogEntry.tombstone(group.entry().rootId()));
        archive.keys.forget(cell.address().shelf(), group.entry());
        ledger.away().dropped(group);
        reviewAndCompact(cell);
    }

    /** Takes groups out of a cell's totals. The caller removes their entries from the store. */
    public void subtract(Cell cell, long groups, long entities, long bytes) {
        changeGroups(cell, -groups, -entities, -bytes);
        ledger.away().thinned(cell.address());
        manifest.tellWritten(cell);
        if (!cell.stored().pristine) {
            manifest.tellRewritten(cell);
        }
        cell.setAdditions(null);
        cell.review();
    }

    /** Sets a cell's totals to those of a line. The caller has written the cell's log in the given stores. */
    public void adopt(Cell cell, ManifestLine line, Set<Store> stores) {
        stores.forEach(cell.stored()::noteWrite);
        applyLine(cell, line.notes(), line);
        manifest.tellWritten(cell);
        cell.review();
    }

    /**
     * Reviews a cell. If it is empty its log is read once more, since reading a log of dead entries is what erases it.
     */
    public void reviewAndCompact(Cell cell) {
        if (cell.groups() == 0
                && !cell.stored().isInWorldFile()
                && !cell.stored().stores().isEmpty()) {
            Address address = cell.address();
            Set<Store> stores = cell.stored().stores();
            Future<?> unused = archive.submit(shelves -> shelves.groups(address, stores));
            cell.stored().inMemory = false;
            cell.stored().inVfs = false;
        }
        cell.review();
    }

    public void noteReferences(boolean any) {
        anyReferences |= any;
    }

    public boolean anyReferences() {
        return anyReferences;
    }

    void append(Cell cell, Store store, LogEntry entry) {
        boolean wasPristine = cell.stored().pristine;
        appendUntold(cell, store, entry);
        if (wasPristine) {
            manifest.tellRewritten(cell);
        }
        manifest.tellAppended(cell, entry);
    }

    void changeGroups(Cell cell, long groups, long entities, long bytes) {
        addToTotals(cell, groups, entities, bytes);
        outdateDerivedProxy(cell);
    }

    static void addToTotals(Cell cell, long groups, long entities, long bytes) {
        cell.stored().groups += groups;
        cell.stored().entities += entities;
        cell.stored().bytes += bytes;
        cell.layer().tally.add(groups, entities, bytes);
    }

    private void applyLine(Cell cell, ManifestLine.Notes notes, ManifestLine line) {
        cell.stored().generated |= notes.generated();
        Footprints.grow(cell, notes.footprint());
        if (notes.bounds() != null) {
            ledger.contentBounds.grow(cell, notes.bounds());
        }
        changeGroups(
                cell, line.groups() - cell.groups(), line.entities() - cell.entities(), line.bytes() - cell.bytes());
    }

    private void countStored(Cell cell, Store store, LogEntry entry) {
        changeGroups(cell, 1, entry.ids().length, entry.size());
        ledger.away().wentAway(new StoredGroup(store, cell.address(), entry));
        cell.review();
    }

    private void appendUntold(Cell cell, Store store, LogEntry entry) {
        anyReferences |= entry.refersToEntities();
        archive.append(store, cell.address(), entry);
        cell.stored().noteWrite(store);
        cell.stored().pristine = false;
        manifest.tellWritten(cell);
        ledger.away().written(entry.rootId());
        ledger.tellWritten(entry.rootId());
        outdateDerivedProxy(cell);
        if (cell.load() != null) {
            cell.load().superseded.add(entry.rootId());
        }
        if (cell.additions() != null) {
            cell.additions().supersede(entry.rootId());
        }
    }

    private static void outdateDerivedProxy(Cell cell) {
        if (cell.proxy() != null && !cell.hasAuthoredProxy()) {
            cell.proxy().outdate();
        }
    }
}
