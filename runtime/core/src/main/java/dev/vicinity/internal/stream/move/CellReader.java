package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.StoredColumns;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Footprints;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RecentAdditions;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the worker read a cell's groups, and load their art. */
public final class CellReader {
    /** A read, and how things stood when it was asked for. */
    static final class Read extends CellLoad {
        final PreparedRead<IncomingGroups> groups;

        /** The number of writes to the cell's log. */
        final int writes;

        /** The groups that have been passed over, since they need what does not stand. */
        final List<Group> waiting = new ArrayList<>(0);

        /** The pages of the manifest to which its travellers have gone. */
        final Map<CellKey, Future<Runnable>> pagesAhead = new HashMap<>(0);

        private final long artUsesEnded;
        private final int typesReplaced;

        private Read(PreparedRead<IncomingGroups> groups, int writes, long artUsesEnded, int typesReplaced) {
            this.groups = groups;
            this.writes = writes;
            this.artUsesEnded = artUsesEnded;
            this.typesReplaced = typesReplaced;
        }

        @Override
        public PreparedRead<?> read() {
            return groups;
        }
    }

    private final World world;
    private final ScenePort scene;
    private final StoreReader reader;
    private final ArtCache art;
    private final RowLedger rowLedger;

    /** One for each thread that reads or prepares. */
    private final ThreadLocal<RecordReader> records = ThreadLocal.withInitial(RecordReader::new);

    private List<RowPresenter> presenters = List.of();

    public CellReader(World world, ScenePort scene, StoreReader reader, ArtCache art, RowLedger rowLedger) {
        this.world = world;
        this.scene = scene;
        this.reader = reader;
        this.art = art;
        this.rowLedger = rowLedger;
    }

    /** For the cells that are read from now on. */
    public void presentWith(RowPresenter presenter) {
        presenters = Stream.concat(presenters.stream(), Stream.of(presenter)).toList();
    }

    /** The read that is under way, or a new one. */
    Read request(Cell cell) {
        if (cell.load() instanceof Read read) {
            if (read.typesReplaced == world.types.replacements()) {
                return read;
            }
            cell.cancelLoad();
        }
        Address address = cell.address();
        Set<Store> stores = cell.stored().stores();
        List<StoredGroup> added = RecentAdditions.missingGroups(cell, world);
        // A few additions are not worth columns of their own.
        IncomingGroups.Terms terms = new IncomingGroups.Terms(
                cell,
                added == null ? standingRoots(cell) : LongSets.EMPTY_SET,
                world.relief,
                presenters,
                added != null,
                Footprints.typesToMeasure(cell));
        Read read = new Read(
                reader.readAndPrepare(
                        cell.priority(),
                        cell.distance(),
                        shelves -> new IncomingGroups(
                                added == null
                                        ? shelves.columns(address, stores, records.get())
                                        : StoredColumns.of(added, records.get()),
                                terms),
                        (groups, lease) -> groups.prepare(world.types, scene, rowLedger, lease, records.get())),
                cell.stored().writes(),
                art.usesEnded(),
                world.types.replacements());
        cell.beginLoad(read);
        return read;
    }

    boolean hasArtGoneSince(@Nullable CellLoad load) {
        return load instanceof Read read && read.artUsesEnded != art.usesEnded();
    }

    private static LongSet standingRoots(Cell cell) {
        if (cell.standing().count() == 0) {
            return LongSets.EMPTY_SET;
        }
        LongSet roots = new LongOpenHashSet(cell.standing().count());
        cell.standing().built().forEach(group -> roots.add(group.root.id));
        for (Rows rows : cell.standing().rows()) {
            RowLedger.groupsOf(rows).forEach(group -> roots.add(rows.columns.id(rows.columns.firstRow(group))));
        }
        return roots;
    }
}
