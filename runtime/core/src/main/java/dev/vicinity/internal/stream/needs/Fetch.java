package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.memory.NeededRead;
import dev.vicinity.internal.stream.memory.NeededReads;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.internal.stream.procgen.Generators;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One look for a target that is away: first for its cell, then for its group and art, and then for the ground under it. */
final class Fetch {
    /** What a fetch works with. */
    record Parts(
            World world,
            ScenePort scene,
            StoreReader reader,
            Manifest manifest,
            GroundLink ground,
            Generators generators,
            Callbacks callbacks,
            CellRules rules,
            NeededReads room) {}

    sealed interface Result {}

    record Found(Arrival arrival) implements Result {}

    record Barred(Cell cell) implements Result {}

    record Failed(String cause) implements Result {}

    enum Plain implements Result {
        UNDER_WAY,
        MISSING,
        /** Something has changed meanwhile, so another fetch is needed. */
        OUTDATED
    }

    private record Shelf(Layer layer, int number, @Nullable LayerPages pages) {}

    /** A group that held the entity when it was last written, with its page of the manifest if that had not been read. */
    private record Filed(
            Shelf shelf, CellKey key, long root, @Nullable List<ManifestLine> page) {}

    private final Parts parts;
    private final Target target;
    private final long id;
    private Future<List<Filed>> lookUp;
    private boolean hasGenerated;

    /** The roots that have been written since the look-up began, whose places in its answer may be out of date. */
    private final LongSet written = new LongOpenHashSet(0);

    private @Nullable Read read;

    Fetch(Parts parts, Target target) {
        this.parts = parts;
        this.target = target;
        this.id = target.id;
        this.lookUp = lookUp();
    }

    /** Whether a generated cell must not be forgotten, since it may be the one that is looked for. */
    boolean mayNeedAGeneratedCell() {
        return read == null && Ids.isGenerated(id);
    }

    /** Whether it can get no further until the memory limit has room for the group. */
    boolean lacksRoom() {
        return read != null && read.isCurrent() && read.room.isWaiting();
    }

    void written(long root) {
        if (read == null) {
            written.add(root);
        } else if (read.root == root) {
            read.outdated = true;
        }
    }

    /** This may run a generator. Unless it has found the group or is under way, the fetch is to be cancelled. */
    Result advance(Budget budget) {
        try {
            while (read == null) {
                if (!budget.canTake(lookUp)) {
                    return Plain.UNDER_WAY;
                }
                Result result = take(Archive.await(lookUp), budget);
                if (result != Plain.UNDER_WAY) {
                    return result;
                }
            }
            return read.advance(budget);
        } catch (StoreException e) {
            return new Failed(StoreException.explain(e));
        }
    }

    void cancel() {
        lookUp.cancel(false);
        if (read != null) {
            read.close();
        }
    }

    private Future<List<Filed>> lookUp() {
        Int2ObjectMap<Shelf> shelves = new Int2ObjectLinkedOpenHashMap<>();
        for (Layer layer : parts.manifest.layers) {
            shelves.put(layer.contentShelf(), new Shelf(layer, layer.contentShelf(), LayerPages.of(layer)));
        }
        return parts.reader.lookUp(all -> {
            List<Filed> found = new ArrayList<>(1);
            for (StoredGroup group : all.holding(shelves.keySet().toIntArray(), id)) {
                Shelf shelf = shelves.get(group.address().shelf());
                CellKey key = group.address().key();
                found.add(new Filed(
                        shelf,
                        key,
                        group.entry().rootId(),
                        shelf.pages == null ? null : shelf.pages.unenteredPageOf(key)));
            }
            return found;
        });
    }

    private Result take(List<Filed> found, Budget budget) {
        for (Filed filed : found) {
            Layer layer = filed.shelf.layer;
            LayerPages pages = filed.shelf.pages;
            if (layer.contentShelf() != filed.shelf.number || written.contains(filed.root)) {
                return Plain.OUTDATED;
            }
            if (pages != null && !pages.knows(filed.key)) {
                if (filed.page == null) {
                    return Plain.OUTDATED;
                }
                pages.enterUntilIdle(Span.pageOf(filed.key), filed.page);
            }
            Cell cell = layer.grid().get(filed.key);
            // The copy of a standing group may still list an entity that has left it.
            if (cell != null && !parts.world.has(filed.root)) {
                if (parts.rules.ceiling(cell) == Aim.RELEASED) {
                    return new Barred(cell);
                }
                read = new Read(cell, filed.root);
                return Plain.UNDER_WAY;
            }
        }
        return hasGenerated || !Ids.isGenerated(id) ? Plain.MISSING : generate(budget);
    }

    private Result generate(Budget budget) {
        Result[] result = {new Failed("its generator failed")};
        parts.callbacks.run("the generator of entity " + id + ", which is needed", () -> {
            Generators.Remade remade = parts.generators.regenerate(id, budget);
            hasGenerated = remade != Generators.Remade.PUT_OFF;
            result[0] = remade == Generators.Remade.NO_CELL ? Plain.MISSING : Plain.UNDER_WAY;
        });
        if (result[0] == Plain.UNDER_WAY) {
            written.clear();
            lookUp = lookUp();
        }
        return result[0];
    }

    /** The worker's result. */
    private static final class Decoded {
        final @Nullable StoredGroup stored;

        @Nullable
        Group group;

        Decoded(@Nullable StoredGroup stored) {
            this.stored = stored;
        }
    }

    /** The read of one group. It holds the art, and keeps the cell in memory with solid ground under it. */
    private final class Read {
        final Cell cell;
        final long root;
        final Relief relief = parts.world.relief;
        final int typesReplaced = parts.world.types.replacements();
        final PreparedRead<Decoded> job;
        final NeededRead room;
        boolean outdated;

        Read(Cell cell, long root) {
            this.cell = cell;
            this.root = root;
            Address address = cell.address();
            // Its holder waits for it, so its art is decoded before any cell's.
            job = parts.reader.readAndPrepare(
                    Float.MAX_VALUE, 0, shelves -> new Decoded(shelves.group(address, root)), this::prepare);
            room = parts.room.open(job.lease(), target::holders);
            cell.expect(1);
        }

        /** Off the frame thread. It may be broken off and run again. */
        void prepare(Decoded decoded, Lease lease) {
            if (decoded.stored != null) {
                Group group = Group.decode(decoded.stored, cell, new RecordReader(), new OnGround(relief));
                group.members().forEach(parts.scene.preparer(lease));
                group.measureReach(parts.scene);
                decoded.group = group;
            }
        }

        Result advance(Budget budget) {
            if (!isCurrent()) {
                return Plain.OUTDATED;
            }
            if (!parts.ground.isSolid(cell)) {
                String fault = parts.ground.fault(cell);
                return fault == null ? Plain.UNDER_WAY : new Failed("the ground under it: " + fault);
            }
            if (!budget.canTake(job)) {
                return Plain.UNDER_WAY;
            }
            Group group = Archive.await(job).group;
            if (group == null || group.members().noneMatch(entity -> entity.id == id)) {
                return Plain.OUTDATED;
            }
            return room.takeRoom(group.bytes()) ? new Found(new Fetched(group, this)) : Plain.UNDER_WAY;
        }

        boolean isCurrent() {
            return !outdated
                    && !cell.isGone()
                    && relief == parts.world.relief
                    && typesReplaced == parts.world.types.replacements()
                    && !parts.world.has(root);
        }

        void close() {
            job.cancel(false);
            room.close();
            cell.expect(-1);
        }
    }

    private static final class Fetched extends Arrival {
        private final Read read;

        Fetched(Group group, Read read) {
            super(group);
            this.read = read;
        }

        @Override
        boolean isCurrent() {
            return read.isCurrent();
        }

        @Override
        boolean isOfItsCell() {
            return false;
        }

        @Override
        List<Weight> art() {
            return read.job.lease().weights();
        }

        @Override
        void close() {
            read.close();
        }

        @Override
        void outdate() {
            read.outdated = true;
        }
    }
}
