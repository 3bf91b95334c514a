package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Files groups in cells, and keeps the totals and the cells' logs true as they come and go. It runs no hook. */
public final class Ledger {
    private static final long BYTES_TO_EMPTY_THE_STORE = 1 << 19;
    private static final int BYTES_TO_LIST_AN_ENTITY = 64;

    public static final int BYTES_TO_MEASURE_AN_ENTITY = 128;

    public final Tally standing = new Tally();
    public final ContentBounds contentBounds;
    public final ColliderBounds colliderBounds;

    /** How many of the standing entities are not active. */
    long inactive;

    /** The groups that are being edited. They are filed in their cells, but do not stand there. */
    final List<Group> dormant = new ArrayList<>();

    /** Whether any entry that was stored refers to an entity. If none does, a bake saves two passes. */
    boolean anyReferences;

    /** The entities that steps have landed and released so far. */
    private long spawned;

    private long released;

    private final Manifest manifest;
    private final Archive archive;
    private final World world;
    private final RecordWriter writer = new RecordWriter();

    public Ledger(Manifest manifest, Archive archive, World world, ScenePort scene) {
        this.contentBounds = new ContentBounds(manifest, scene);
        this.colliderBounds = new ColliderBounds(scene, world.types);

        this.manifest = manifest;
        this.archive = archive;
        this.world = world;
    }

    /** The groups of a layer whose entities exist, in order of id. */
    public List<Group> existing(Layer layer) {
        List<Group> groups = new ArrayList<>();
        layer.grid.unpacked().forEach(cell -> groups.addAll(cell.standing().all()));
        dormant.stream().filter(group -> group.cell.layer() == layer).forEach(groups::add);
        groups.sort(Comparator.comparingLong(group -> group.root.id));
        return groups;
    }

    /** Encodes a group that has no entities yet, and has its cell's boxes take it in. */
    public LogEntry prepare(Cell cell, long[] ids, EntityRecord given) {
        Lattice lattice = cell.lattice();
        EntityRecord record =
                lattice.torus().wraps() ? given.placed(lattice.torus().wrap(given.transform())) : given;
        LogEntry entry = writer.group(ids, record);
        if (lattice.measured()) {
            contentBounds.grow(cell, contentBounds.of(given.placed(lattice.beside(cell.key(), given.transform()))));
        }
        colliderBounds.note(cell, record);
        double reach = WideGroups.reach(record);
        cell.layer().wide.note(ids[0], record.name(), cell, reach);
        ContentBounds.noteHeights(cell.layer(), record.transform(), reach);
        return entry;
    }

    /** Files a prepared group, whole or not at all. */
    public void addStored(Cell cell, Store store, LogEntry entry) {
        append(cell, store, entry);
        changeGroups(cell, 1, entry.ids().length, entry.size());
        cell.review();
    }

    /** Takes groups out of a cell's totals whose entries the caller removes from the store. */
    public void subtract(Cell cell, long groups, long entities, long bytes) {
        changeGroups(cell, -groups, -entities, -bytes);
        cell.setAdditions(null);
        cell.review();
    }

    /** Has a cell hold what a line says. The caller has written its log, in these stores. */
    public void adopt(Cell cell, ManifestLine line, Set<Store> stores) {
        stores.forEach(cell.stored()::noteWrite);
        applyLine(cell, line.notes(), line);
        cell.review();
    }

    /** Fills a new cell from its line in the world file, and from what is in force of that. */
    public void adoptBaked(Cell cell, ManifestLine baked, ManifestLine effective) {
        cell.stored().bakedLine = baked;
        applyLine(cell, baked.notes(), effective);
        if (effective.proxyStored() || effective.suppressed() || effective.mergedBytes() > 0) {
            cell.proxySlot().takeFrom(effective);
        }
        cell.review();
    }

    /** A group that a step has read has come to stand. */
    public void land(Group group) {
        addExisting(group);
        spawned += group.entities;
        group.cell.layer().wide.note(group.root.id, group.root.name(), group.cell, group.reach);
        group.cell.review();
    }

    /** A step is about to take a group's entities away, leaving its copy. */
    public void release(Group group) {
        released += group.entities;
        depart(group);
    }

    /** A filed group's entities have come to exist only to be edited. */
    public void arriveDormant(Group group) {
        group.dormant = true;
        arrive(group);
    }

    /** A dormant group is to stand. */
    public void wake(Group group) {
        removeExisting(group);
        group.dormant = false;
        arrive(group);
    }

    /** Takes the existing groups of a layer that is about to be reset out of the books, and returns them. */
    public List<Group> takeAll(Layer layer) {
        List<Group> groups = existing(layer);
        groups.forEach(this::removeExisting);
        return groups;
    }

    public void noteReferences(boolean any) {
        anyReferences |= any;
    }

    /** Throws an {@link OutOfMemoryError} now, unless the store can be emptied and so many bytes be used besides. */
    public void requireRoomToEmpty(long bytes) {
        Headroom.checkByTrial(BYTES_TO_EMPTY_THE_STORE + BYTES_TO_LIST_AN_ENTITY * standing.entities + bytes);
    }

    /** Has a cell's boxes take in a group whose entities exist. */
    void measure(Cell cell, Group group) {
        ContentBounds.noteHeights(cell.layer(), group.root.transform(), group.reach);
        noteColliders(cell, group);
        if (cell.lattice().measured()) {
            contentBounds.grow(
                    cell,
                    contentBounds.of(
                            record(group.root).placed(cell.lattice().beside(cell.key(), group.root.transform()))));
        }
    }

    /** Lets the box of a measured cell shrink to what it holds now, if all of that stands. */
    public void remeasure(Cell cell) {
        if (cell.content() != null && cell.isWhole() && cell.standing().count() > 0 && cell.isChanged()) {
            cell.stored().bounds = null;
            cell.standing().all().forEach(group -> measure(cell, group));
        }
    }

    /** Files and stores each changed group where it is now, in layers whose cells a survey could not work out by itself. */
    public void storeChanges() {
        for (Layer layer : manifest.layers(null)) {
            if (layer.lattice.isStacked() || layer.lattice.measured() || layer.generator != null) {
                for (Group group : existing(layer)) {
                    collect(group);
                    if (group.hasMoved()) {
                        refile(group);
                    }
                    write(group);
                }
            }
        }
    }

    public void setActive(Group group, boolean active) {
        if (active != group.active) {
            if (group.dirty && !group.hasMoved()) {
                noteColliders(group.cell, group);
            }
            countInactive(group, -1);
            group.active = active;
            countInactive(group, 1);
            world.setActive(group.root, active);
            group.cell.review();
        }
    }

    public void dropStored(Cell cell, StoredGroup group) {
        cell.layer().wide.forget(group.entry().rootId());
        changeGroups(cell, -1, -group.entry().ids().length, -group.entry().size());
        append(cell, group.store(), LogEntry.tombstone(group.entry().rootId()));
        reviewAndCompact(cell);
    }

    /** Files a group whose entities exist in a cell that has no copy of it. */
    void file(Group group, Cell cell) {
        measure(cell, group);
        group.cell = cell;
        group.stored = false;
        group.dirty = true;
        changeGroups(cell, 1, group.entities, group.bytes);
        cell.layer().wide.note(group.root.id, group.root.name(), cell, group.reach);
        arrive(group);
    }

    /** Takes a group whose entities exist out of its cell, copy and all. */
    public void unfile(Group group) {
        Cell cell = group.cell;
        cell.layer().wide.forget(group.root.id);
        removeExisting(group);
        changeGroups(cell, -1, -group.entities, -group.bytes);
        if (group.stored) {
            append(cell, group.store, LogEntry.tombstone(group.root.id));
        }
        reviewAndCompact(cell);
    }

    /** Re-files a group in the square where its root is now. */
    public void refile(Group group) {
        Headroom.check((long) BYTES_TO_MEASURE_AN_ENTITY * group.entities);
        Cell destination;
        try {
            destination = manifest.cellAt(group.cell.layer().name, group.root.transform());
        } catch (StoreException e) {
            group.stranded = true;
            Log.warn("group " + group.root.id + " stays filed in " + group.cell.describe()
                    + ", since its new cell cannot be read: " + e.getMessage());
            return;
        }
        unfile(group);
        file(group, destination);
    }

    /** The entities of a filed group have come to exist. */
    public void arrive(Group group) {
        group.parked = false;
        addExisting(group);
        if (!group.dormant) {
            group.cell.unsort();
        }
        group.cell.review();
    }

    /** The entities of a filed group are about to go, leaving its copy. */
    public void depart(Group group) {
        removeExisting(group);
        group.cell.review();
    }

    public void setParked(Group group, boolean parked) {
        if (parked != group.parked) {
            removeExisting(group);
            group.parked = parked;
            addExisting(group);
            group.cell.review();
        }
    }

    public void resize(Group group, int entities, int bytes) {
        addToTotals(group.cell, 0, entities - group.entities, bytes - group.bytes);
        if (!group.dormant) {
            inactive += group.active ? 0 : entities - group.entities;
            standing.add(0, entities - group.entities, bytes - group.bytes);
        }
        group.entities = entities;
        group.bytes = bytes;
    }

    /** Brings a group's entities up to date with what components and scene nodes hold apart. */
    public void collect(Group group) {
        collect(group.root);
    }

    public void collect(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            world.collect(each);
        }
    }

    /** Brings the copy of a collected group up to date, if it is not. */
    public void write(Group group) {
        if (group.dirty) {
            measure(group.cell, group);
            LogEntry entry = encode(group);
            resize(group, group.entities, entry.size());
            append(group.cell, group.store, entry);
            group.stored = true;
            group.dirty = false;
            group.cell.review();
        }
    }

    public LogEntry encode(Group group) {
        return encode(group.root, manifest.torus, child -> true);
    }

    public EntityRecord record(LiveEntity top) {
        return asRoot(top, new LongArrayList(), Torus.NONE, child -> true);
    }

    /** A tree as it stands in the world, whatever it stands under, with those descendants that are kept. */
    public LogEntry encode(LiveEntity top, Predicate<LiveEntity> kept) {
        return encode(top, Torus.NONE, kept);
    }

    public long inactive() {
        return inactive;
    }

    public boolean anyReferences() {
        return anyReferences;
    }

    public long spawned() {
        return spawned;
    }

    public long released() {
        return released;
    }

    /** Files a group that the game has made of standing entities. Its cell is active until the rule is next applied. */
    public void fileCaptured(Group group) {
        collect(group);
        try {
            group.bytes = encode(group).size();
        } catch (OutOfMemoryError e) {
            // The size is only for the totals, which get it when the group is stored.
            group.bytes = 0;
        }
        manifest.aimsStale = true;
        file(group, group.cell, Aim.ACTIVE);
    }

    /** Files a group whose entities exist in a cell that is to have at least a given aim, so that the group does not go at once. */
    public void file(Group group, Cell cell, Aim least) {
        measure(cell, group);
        cell.takeAim(cell.aim().atLeast(least));
        file(group, cell);
    }

    private LogEntry encode(LiveEntity top, Torus torus, Predicate<LiveEntity> kept) {
        LongArrayList ids = new LongArrayList();
        EntityRecord record = asRoot(top, ids, torus, kept);
        return writer.group(ids.toLongArray(), record);
    }

    private EntityRecord asRoot(LiveEntity top, LongArrayList ids, Torus torus, Predicate<LiveEntity> kept) {
        EntityRecord record = snapshot(top, ids, kept);
        if (top.parent() != null) {
            record = top.placement().asRoot(record);
        }
        return record.placed(torus.wrap(top.worldTransform()));
    }

    private void removeExisting(Group group) {
        if (group.dormant) {
            group.cell.standingToChange().countDormant(dormant.remove(group) ? -1 : 0);
            return;
        }
        group.cell.standing().remove(group);
        standing.add(-1, -group.entities, -group.bytes);
        countInactive(group, -1);
    }

    private void changeGroups(Cell cell, long groups, long entities, long bytes) {
        addToTotals(cell, groups, entities, bytes);
        outdateDerivedProxy(cell);
    }

    private static void addToTotals(Cell cell, long groups, long entities, long bytes) {
        cell.stored().groups += groups;
        cell.stored().entities += entities;
        cell.stored().bytes += bytes;
        cell.layer().tally.add(groups, entities, bytes);
    }

    private void applyLine(Cell cell, ManifestLine.Notes notes, ManifestLine line) {
        cell.stored().generated |= notes.generated();
        ColliderBounds.grow(cell, notes.footprint());
        if (notes.bounds() != null) {
            contentBounds.grow(cell, notes.bounds());
        }
        changeGroups(
                cell, line.groups() - cell.groups(), line.entities() - cell.entities(), line.bytes() - cell.bytes());
    }

    private void addExisting(Group group) {
        // A world file of the first version has no footprints.
        ManifestLine base = group.cell.stored().bakedLine;
        if (!group.dirty && base != null && base.notes().footprint() == null) {
            noteColliders(group.cell, group);
        }
        if (group.dormant) {
            dormant.add(group);
            group.cell.standingToChange().countDormant(1);
            return;
        }
        group.cell.standingToChange().add(group);
        standing.add(1, group.entities, group.bytes);
        countInactive(group, 1);
    }

    private static EntityRecord snapshot(LiveEntity entity, LongList ids, Predicate<LiveEntity> kept) {
        ids.add(entity.id);
        List<EntityRecord> children = new ArrayList<>(0);
        for (LiveEntity child = entity.firstChild(); child != null; child = child.nextSibling()) {
            // A rider, or a part of a proxy that strayed in here, is not the group's.
            if (child.owner == entity.owner && kept.test(child)) {
                children.add(snapshot(child, ids, kept));
            }
        }
        return new EntityRecord(entity.name(), entity.transform(), entity.components(), entity.attributes(), children);
    }

    private void append(Cell cell, Store store, LogEntry entry) {
        anyReferences |= entry.refersToEntities();
        archive.append(store, cell.address(), entry);
        cell.stored().noteWrite(store);
        cell.stored().pristine = false;
        outdateDerivedProxy(cell);
        if (cell.load() != null) {
            cell.load().superseded.add(entry.rootId());
        }
        if (cell.additions() != null) {
            cell.additions().supersede(entry.rootId());
        }
    }

    private void countInactive(Group group, int change) {
        if (!group.active) {
            inactive += (long) change * group.entities;
            group.cell.standing().countInactive(group, change);
        }
    }

    private void noteColliders(Cell cell, Group group) {
        if (ColliderBounds.anyCollider(group)) {
            colliderBounds.note(cell, record(group.root));
        }
    }

    private static void outdateDerivedProxy(Cell cell) {
        if (cell.proxy() != null && !cell.hasAuthoredProxy()) {
            cell.proxy().outdate();
        }
    }

    /** Reading a log that is all dead erases it, and no later load would read this one. */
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
}
