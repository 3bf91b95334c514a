package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Files the groups whose entities exist in cells, and keeps the totals true as they come and go. A method that changes a
 * cell reviews it. The only hooks that run here are the {@code store} hooks, in {@link #collect}.
 */
public final class Ledger {
    /** Hears of single groups. It must change nothing. */
    public interface Watcher {
        /** A built group comes, goes, or changes its cell, its parking or whether it is active. */
        void changed(Group group);

        /** An entry or a tombstone has been appended for a root. */
        void written(long root);
    }

    private static final long BYTES_TO_EMPTY_THE_STORE = 1 << 19;
    private static final int BYTES_TO_LIST_AN_ENTITY = 64;

    public static final int BYTES_TO_MEASURE_AN_ENTITY = 128;

    public final Tally standing = new Tally();
    public final ContentBounds contentBounds;
    public final Footprints footprints;
    public final TreeEncoder encoder;
    public final RowLedger rows;
    public final CellLogs logs;

    /** How many of the standing entities are not active. */
    long inactive;

    /** The groups that are being edited. They are filed in their cells, but do not stand there. */
    private final List<Group> dormant = new ArrayList<>();

    /** The entities that steps have landed and released so far. */
    long spawned;

    long released;

    private final Manifest manifest;
    private final Archive archive;
    private final World world;

    private final Supplier<AwayGroups> away;

    private @Nullable Watcher watcher;

    /** {@code away} is asked late, since it needs the ledger itself. */
    public Ledger(
            Manifest manifest,
            Archive archive,
            World world,
            ScenePort scene,
            Journeys journeys,
            Supplier<AwayGroups> away) {

        this.away = away;
        this.manifest = manifest;
        this.archive = archive;
        this.world = world;
        this.contentBounds = new ContentBounds(manifest, scene);
        this.footprints = new Footprints(scene, world.types);

        this.encoder = new TreeEncoder(world);
        this.rows = new RowLedger(this, world, scene);
        this.logs = new CellLogs(this, manifest, archive, world, journeys);
    }

    public void watch(Watcher only) {
        watcher = only;
    }

    /** Goes back to a group's stored copy, after a change that is not kept. */
    public void revert(Group group, LogEntry stored) {
        resize(group, stored.ids().length, stored.size());
        archive.keys.note(group.cell.address().shelf(), stored);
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

    /** Files an existing group in a cell that has no copy of it. The cell gets at least the given aim, so that the group stays. */
    public void file(Group group, Cell cell, Aim least) {
        measure(cell, group);
        if (cell.aim().isBelow(least)) {
            cell.takeAim(least);
        }
        group.cell = cell;
        group.stored = false;
        group.dirty = true;
        logs.changeGroups(cell, 1, group.entities, group.bytes);
        cell.layer().wide.note(group.root.id, group.root.name(), cell, group.reach);
        manifest.tellFiled(group);
        arrive(group);
    }

    /** Takes a group whose entities exist out of its cell, and drops its stored copy. */
    public void unfile(Group group) {
        Cell cell = group.cell;
        cell.layer().wide.forget(group.root.id);
        manifest.tellUnfiled(group);
        removeExisting(group);
        logs.changeGroups(cell, -1, -group.entities, -group.bytes);
        if (group.stored) {
            logs.append(cell, group.store, LogEntry.tombstone(group.root.id));
        }
        logs.reviewAndCompact(cell);
    }

    /** Files a group in the square where its root is now. */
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
        file(group, destination, Aim.RELEASED);
    }

    /** Counts a group that a step has read and made to stand. */
    public void land(Group group) {
        away().cameBack(group);
        group.cell.layer().wide.note(group.root.id, group.root.name(), group.cell, group.reach);
        // Nothing allocates after this, since a caller that runs out of memory takes the entities back.
        addExisting(group);
        spawned += group.entities;
        group.cell.review();
    }

    /** Counts a group out whose entities a step is about to take away. Its stored copy stays. */
    public void release(Group group) {
        noteAway(group);
        released += group.entities;
        depart(group);
    }

    /** The same for a group that has only landed to go on its way, and is counted as neither. */
    public void pass(Group group) {
        noteAway(group);
        spawned -= group.entities;
        depart(group);
    }

    /** Has a group's timers and its journey go on without its entities. Its stored copy must be up to date. */
    public void noteAway(Group group) {
        if (away().hasPlans(group)) {
            away().wentAway(new StoredGroup(group.store, group.cell.address(), encode(group)));
        }
    }

    public AwayGroups away() {
        return away.get();
    }

    /** Notes that the entities of a filed group have come to exist. */
    public void arrive(Group group) {
        group.parked = false;
        addExisting(group);
        if (!group.dormant) {
            group.cell.unsort();
        }
        group.cell.review();
    }

    /** Notes that a filed group's entities have been built only to be edited. */
    public void arriveDormant(Group group) {
        group.dormant = true;
        arrive(group);
    }

    /** Makes a dormant group a standing one. */
    public void wake(Group group) {
        removeExisting(group);
        group.dormant = false;
        arrive(group);
    }

    /** Notes that the entities of a filed group are about to go. Its stored copy stays. */
    public void depart(Group group) {
        removeExisting(group);
        group.cell.review();
    }

    /** Stops counting the built groups of a layer that is about to be reset, and returns them. */
    public List<Group> takeAll(Layer layer) {
        List<Group> groups = existing(layer);
        groups.forEach(manifest::tellUnfiled);
        groups.forEach(this::removeExisting);
        return groups;
    }

    public void setActive(Group group, boolean active) {
        if (active != group.active) {
            if (group.dirty && !group.hasMoved()) {
                noteFootprint(group.cell, group);
            }
            countInactive(group, -1);
            group.active = active;
            countInactive(group, 1);
            world.setActive(group.root, active);
            tellWatcher(group);
            group.cell.review();
        }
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
        CellLogs.addToTotals(group.cell, 0, entities - group.entities, bytes - group.bytes);
        if (!group.dormant) {
            inactive += group.active ? 0 : entities - group.entities;
            countStanding(group.cell, 0, entities - group.entities, bytes - group.bytes);
        }
        group.entities = entities;
        group.bytes = bytes;
    }

    /** Copies into a group's entities the state that their scripts and scene nodes hold. */
    public void collect(Group group) {
        encoder.collect(group.root);
    }

    /** Brings the stored copy of a {@linkplain #collect collected} group up to date, if it is not. */
    public void write(Group group) {
        // A store hook may have destroyed the group.
        if (group.dirty && group.exists()) {
            measure(group.cell, group);
            LogEntry entry = encode(group);
            resize(group, group.entities, entry.size());
            logs.append(group.cell, group.store, entry);
            group.stored = true;
            group.dirty = false;
            group.aboveGround = Double.NaN;
            group.cell.review();
        }
    }

    /**
     * Refiles and stores the changed groups of stacked, measured and generated layers, before a bake or a save. In
     * other layers a snapshot can work out their cells by itself.
     */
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

    /** Lets the box of a measured cell shrink to what it holds now, if all of that stands. */
    public void remeasure(Cell cell) {
        if (cell.content() != null && cell.isWhole() && cell.standing().count() > 0 && cell.isChanged()) {
            rows.buildRoots(cell, (unused, group) -> true);
            cell.stored().bounds = null;
            cell.standing().built().forEach(group -> measure(cell, group));
        }
    }

    public LogEntry encode(Group group) {
        return encoder.encode(group.root, manifest.torus(), child -> true);
    }

    /** The groups of a layer whose roots are built, in order of id. */
    public List<Group> existing(Layer layer) {
        List<Group> groups = new ArrayList<>();
        layer.grid.unpacked().forEach(cell -> groups.addAll(cell.standing().built()));
        dormant.stream().filter(group -> group.cell.layer() == layer).forEach(groups::add);
        groups.sort(Comparator.comparingLong(group -> group.root.id));
        return groups;
    }

    /** Throws an {@link OutOfMemoryError} now, unless the store can be emptied and so many bytes be used besides. */
    public void requireRoomToEmpty(long bytes) {
        Headroom.checkByTrial(BYTES_TO_EMPTY_THE_STORE + BYTES_TO_LIST_AN_ENTITY * standing.entities() + bytes);
    }

    public long inactive() {
        return inactive;
    }

    public long spawned() {
        return spawned;
    }

    public long released() {
        return released;
    }

    void addExisting(Group group) {
        tellWatcher(group);
        if (!group.dirty && !Footprints.typesToMeasure(group.cell).isEmpty()) {
            noteFootprint(group.cell, group);
        }
        if (group.dormant) {
            dormant.add(group);
            group.cell.standingToChange().countDormant(1);
            return;
        }
        group.cell.standingToChange().add(group);
        countStanding(group.cell, 1, group.entities, group.bytes);
        countInactive(group, 1);
    }

    void tellWritten(long root) {
        if (watcher != null) {
            watcher.written(root);
        }
    }

    void countStanding(Cell cell, long groups, long entities, long bytes) {
        standing.add(groups, entities, bytes);
        cell.layer().standing.add(groups, entities, bytes);
    }

    private void tellWatcher(Group group) {
        if (watcher != null) {
            watcher.changed(group);
        }
    }

    private void removeExisting(Group group) {
        tellWatcher(group);
        if (group.dormant) {
            group.cell.standingToChange().countDormant(dormant.remove(group) ? -1 : 0);
            return;
        }
        group.cell.standing().remove(group);
        countStanding(group.cell, -1, -group.entities, -group.bytes);
        countInactive(group, -1);
    }

    private void countInactive(Group group, int change) {
        if (!group.active) {
            inactive += (long) change * group.entities;
            group.cell.standing().countInactive(group, change);
        }
    }

    /** Grows a cell's bounds around a group whose entities exist. */
    private void measure(Cell cell, Group group) {
        ContentBounds.noteHeights(cell.layer(), group.root.transform(), group.reach);
        noteFootprint(cell, group);
        if (cell.lattice().measured()) {
            contentBounds.grow(
                    cell,
                    contentBounds.of(TreeEncoder.record(group.root)
                            .placed(cell.lattice().beside(cell.key(), group.root.transform()))));
        }
    }

    private void noteFootprint(Cell cell, Group group) {
        if (Footprints.anyIn(group)) {
            footprints.note(cell, TreeEncoder.record(group.root));
        }
    }
}
