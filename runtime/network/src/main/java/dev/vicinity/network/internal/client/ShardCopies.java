package dev.vicinity.network.internal.client;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.network.internal.mirror.Mirror;
import dev.vicinity.network.internal.wire.Edits;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what each server says of cells, and hands the mirror what counts: for each shard, the copy with the highest fence. That goes
 * on counting when its server is gone, until the next owner has sent its own.
 */
final class ShardCopies {
    /** The shards of a larger area are not all claimed. */
    private static final int MOST_SHARDS_AWAITED = 256;

    private final Mirror mirror;
    private final SharedContent content;
    private final Supplier<ToServer.View> latest;
    private final Supplier<ShardGrid> grid;
    private final Map<CellKey, ShardCopy> counting = new HashMap<>();

    ShardCopies(Mirror mirror, SharedContent content, Supplier<ToServer.View> latest, Supplier<ShardGrid> grid) {
        this.mirror = mirror;
        this.content = content;
        this.latest = latest;
        this.grid = grid;
    }

    /** The number of the last view that a cell's owner has sent whole; -1 if there is none. */
    long syncedView(CellAddress cell) {
        ShardCopy copy = counting.get(grid.get().of(cell));
        return copy == null ? -1 : copy.view;
    }

    /** Whether each shard that is near in a view has come from a server that is still connected. */
    boolean hasAllOf(ToServer.View view) {
        ShardGrid shards = grid.get();
        List<CellKey> near = new ArrayList<>();
        view.near().stream()
                .map(area -> shards.covering(area.layer(), area.squares()))
                .filter(covered -> covered.count() <= MOST_SHARDS_AWAITED)
                .forEach(covered -> covered.forEach(near::add));
        return shards.size() == 0
                || near.stream()
                        .filter(shards::isOnMap)
                        .map(counting::get)
                        .allMatch(copy -> copy != null && !copy.link.isClosed);
    }

    /**
     * One server has begun to tell of a group or a tree. If that was baked in a cell of another's, the other has yet to say that it has left.
     * The cell must not land with it meanwhile.
     */
    void noteArrival(ServerLink link, LogEntry entry) {
        LongList baked = LongArrayList.toList(Arrays.stream(entry.ids())
                .filter(id -> Ids.isBaked(id) && !content.world().has(id)));
        if (baked.isEmpty() || counting.values().stream().allMatch(copy -> copy.link == link)) {
            return;
        }
        content.overlays().bakedCells().apply(baked).forEach((id, home) -> {
            ShardCopy copy = counting.get(grid.get().of(home));
            if (copy != null
                    && copy.link != link
                    && latest.get().isNear(home)
                    && !overlay(copy, home).entries.containsKey(id)) {
                drop(copy, new ToClient.Drop(home, id, ToClient.Departure.RELEASED));
            }
        });
    }

    /** Whether other servers have sent all the shards in view that one had. */
    boolean isSuperseded(ServerLink link) {
        return counting.entrySet().stream()
                .noneMatch(each -> each.getValue().link == link && !isOut(each.getKey(), latest.get()));
    }

    /** Returns false for a message that is not about cells. */
    boolean hear(ServerLink link, ToClient message) {
        if (message instanceof ToClient.Patch patch) {
            put(
                    link,
                    patch.cell(),
                    Edits.apply(
                            overlay(copy(link, patch.cell()), patch.cell())
                                    .entries
                                    .get(patch.root()),
                            patch.edits()));
        } else if (message instanceof ToClient.Put put) {
            noteArrival(link, put.entry());
            put(link, put.cell(), put.entry());
        } else if (message instanceof ToClient.Drop drop) {
            drop(copy(link, drop.cell()), drop);
        } else if (message instanceof ToClient.Whole whole) {
            Overlay overlay = Overlay.ofAll(whole.generated());
            whole.entries().forEach(overlay::put);
            set(copy(link, whole.cell()), whole.cell(), overlay, whole.near());
        } else if (message instanceof ToClient.Distant distant) {
            ShardCopy copy = copy(link, distant.cell());
            set(copy, distant.cell(), copy.cells.get(distant.cell()), false);
        } else if (message instanceof ToClient.Forget forget) {
            set(copy(link, forget.cell()), forget.cell(), null, false);
        } else if (message instanceof ToClient.Synced synced) {
            synced.shards().forEach(held -> sync(link, held, synced.view()));
            link.isSynced = true;
            content.manifest().noteAccessChanged();
        } else if (message instanceof ToClient.Yield yielded) {
            link.shards.remove(yielded.shard());
        } else {
            return false;
        }
        return true;
    }

    /** Forgets the shards that a view is nowhere near. A server that still has one has told of each of its cells by then. */
    void prune(ToServer.View view, Collection<ServerLink> links) {

        for (CellKey shard : List.copyOf(counting.keySet())) {
            ShardCopy copy = requireNonNull(counting.get(shard));
            if (isOut(shard, view)
                    && (copy.cells.isEmpty() || copy.link.isClosed || copy.link.shards.get(shard) != copy)) {
                count(shard, null);
            }
        }
        links.forEach(link ->
                link.shards.entrySet().removeIf(each -> each.getValue().cells.isEmpty() && isOut(each.getKey(), view)));
    }

    void clear() {
        List.copyOf(counting.keySet()).forEach(shard -> count(shard, null));
    }

    private boolean isOut(CellKey shard, ToServer.View view) {
        ShardGrid shards = grid.get();
        return view.areas()
                .noneMatch(area -> shards.covering(area.layer(), area.squares()).contains(shard));
    }

    private ShardCopy copy(ServerLink link, CellAddress cell) {
        return link.shards.computeIfAbsent(grid.get().of(cell), unused -> new ShardCopy(link));
    }

    private static Overlay overlay(ShardCopy copy, CellAddress cell) {
        return copy.cells.computeIfAbsent(cell, unused -> Overlay.ofAll(false));
    }

    private boolean counts(ShardCopy copy, CellAddress cell) {
        return counting.get(grid.get().of(cell)) == copy;
    }

    private void put(ServerLink link, CellAddress cell, LogEntry entry) {
        if (entry.isTombstone()) {
            throw new DamagedDataException("a group is empty");
        }
        ShardCopy copy = copy(link, cell);
        overlay(copy, cell).put(entry);
        if (counts(copy, cell)) {
            mirror.put(cell, overlay(copy, cell), entry);
        }
    }

    private void drop(ShardCopy copy, ToClient.Drop drop) {
        Overlay overlay = overlay(copy, drop.cell());
        if (Ids.isBaked(drop.root())) {
            overlay.put(LogEntry.tombstone(drop.root()));
        } else {
            overlay.entries.remove(drop.root());
        }
        if (counts(copy, drop.cell())) {
            mirror.drop(drop.cell(), overlay, drop.root(), drop.why());
        }
    }

    private void set(ShardCopy copy, CellAddress cell, @Nullable Overlay overlay, boolean near) {
        copy.cells.compute(cell, (same, before) -> overlay);
        if (near || overlay == null) {
            copy.far.remove(cell);
        } else {
            copy.far.add(cell);
        }
        if (counts(copy, cell)) {
            mirror.setCell(cell, overlay, near);
        }
    }

    private void sync(ServerLink link, ToClient.Held held, long view) {
        ShardCopy copy = link.shards.computeIfAbsent(held.shard(), unused -> new ShardCopy(link));
        copy.fence = held.fence();
        copy.view = view;
        ShardCopy before = counting.get(held.shard());
        if (before != copy && (before == null || before.fence <= copy.fence || before.link.isClosed)) {
            count(held.shard(), copy);
        }
    }

    private void count(CellKey shard, @Nullable ShardCopy copy) {
        ShardCopy before = copy == null ? counting.remove(shard) : counting.put(shard, copy);
        if (before != null) {
            before.cells.keySet().forEach(cell -> mirror.setCell(cell, null, false));
        }
        if (copy != null) {
            copy.cells.forEach((cell, overlay) -> mirror.setCell(cell, overlay, !copy.far.contains(cell)));
        }
    }
}
