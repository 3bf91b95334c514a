package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.edit.ContentRemover;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.work.FilingChecks;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Puts a tool's groups into the store under their own ids, and takes them out again. */
public final class GroupFeed {
    /** What a group needs may be in a file that has not been read, its camera would take the tool's view, and the rest would move it. */
    private static final List<String> LEFT_OUT = Stream.concat(
                    Stream.of(Builtin.NEEDS, Builtin.CAMERA, Builtin.JOURNEY, Builtin.TIMERS),
                    ModuleTypes.TRAVELLERS.stream().map(Traveller::type))
            .toList();

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final GroupFinder finder;
    private final ContentRemover remover;
    private final GroupMover mover;

    public GroupFeed(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            GroupFinder finder,
            ContentRemover remover,
            GroupMover mover) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.finder = finder;
        this.remover = remover;
        this.mover = mover;
    }

    /** With {@code atOnce} it stands before the call returns, if its cell is wanted. */
    public void put(String layer, EntityRecord record, long[] ids, boolean atOnce) {
        EntityRecord alone = record;
        for (String type : LEFT_OUT) {
            alone = without(type, alone);
        }
        if (manifest.lattice(layer).isStacked()) {
            FilingChecks.refuseOnGround(record, layer);
        }
        Cell cell = manifest.cellAt(layer, record.transform());
        for (long id : ids) {
            world.ids.reserveBelow(id + 1);
            world.absences.revived(id);
        }
        LogEntry entry = ledger.logs.prepare(cell, ids, alone);
        ledger.logs.addStored(cell, Store.VFS, entry);
        if (atOnce && cell.isWanted()) {
            mover.stand(new GroupFinder.Found(cell, new StoredGroup(Store.VFS, cell.address(), entry)));
        }
        manifest.keepPace();
    }

    /** Removes the groups whose roots are among the ids, and any other that stands. It reads each cell once. */
    public void remove(LongCollection given) {
        LongSet left = new LongLinkedOpenHashSet(given);
        for (long id : given) {
            if (world.has(id)) {
                left.remove(id);
                remover.remove(id);
            }
        }
        for (long id : given) {
            // A script may have taken it out of its group.
            LiveEntity loose = world.has(id) ? world.get(id) : null;
            if (loose != null) {
                world.destroy(loose);
            }
        }
        for (long id : given) {
            GroupFinder.Found found = left.contains(id) ? finder.byRoot(id) : null;
            if (found != null) {
                removeStored(found.cell(), left);
            }
        }
    }

    private static EntityRecord without(String type, EntityRecord record) {
        return record.anyHas(type)
                ? Parts.map(record, (number, part) -> Parts.withComponent(part, type, null))
                : record;
    }

    private void removeStored(Cell cell, LongSet left) {
        Address address = cell.address();
        Set<Store> stores = cell.stored().stores();
        for (StoredGroup group : archive.call(shelves -> shelves.groups(address, stores))) {
            if (left.contains(group.entry().rootId())) {
                Arrays.stream(group.entry().ids()).forEach(left::remove);
                ledger.logs.dropStored(cell, group);
            }
        }
    }
}
