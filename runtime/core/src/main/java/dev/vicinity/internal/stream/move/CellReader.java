package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RecentAdditions;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Has the worker read and decode a cell's groups, and load their art. */
public final class CellReader {
    private final World world;
    private final ScenePort scene;
    private final StoreReader reader;
    private final ArtCache art;

    /** Only the worker uses it. */
    private final RecordReader records = new RecordReader();

    public CellReader(World world, ScenePort scene, StoreReader reader, ArtCache art) {
        this.world = world;
        this.scene = scene;
        this.reader = reader;
        this.art = art;
    }

    /** The read that is under way, or a new one. */
    CellLoad request(Cell cell) {
        CellLoad load = cell.load();
        if (load == null) {
            Address address = cell.address();
            Set<Store> stores = cell.stored().stores();
            List<StoredGroup> added = RecentAdditions.missingGroups(cell, world);
            LongSet standing =
                    new LongOpenHashSet(added == null ? cell.standing().count() : 0);
            if (added == null) {
                cell.standing().all().forEach(group -> standing.add(group.root.id));
            }
            OnGround onGround = new OnGround(world.relief);
            load = new CellLoad(
                    reader.readAndPrepare(
                            cell.priority(),
                            cell.distance(),
                            shelves -> build(
                                    cell, added == null ? shelves.groups(address, stores) : added, standing, onGround),
                            (read, lease) -> prepare(read, scene.preparer(lease))),
                    cell.stored().writes(),
                    art.usesEnded());
            cell.beginLoad(load);
        }
        return load;
    }

    boolean hasArtGoneSince(CellLoad load) {
        return load.artUsesEnded != art.usesEnded();
    }

    /** Runs on the worker, which must read none of the cell's state. */
    private Deque<Group> build(Cell cell, List<StoredGroup> stored, LongSet standing, OnGround onGround) {
        Deque<Group> groups = new ArrayDeque<>(stored.size());
        for (StoredGroup each : stored) {
            if (!standing.contains(each.entry().rootId())) {
                groups.add(Group.decode(each, cell, records, onGround));
            }
        }
        return groups;
    }

    private void prepare(Deque<Group> groups, Consumer<LiveEntity> preparer) {
        for (Group group : groups) {
            for (LiveEntity entity = group.root; entity != null; entity = entity.next(group.root)) {
                preparer.accept(entity);
            }
            group.measureReach(scene);
        }
    }
}
