package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.Overlays;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Journal;
import dev.vicinity.network.internal.journal.SpatialParts;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Edits;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.record.InputException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends each client what the cells in its view hold over the world file: whole at first, and for the near ones each change. */
public final class CellFeed {
    /** A cell of which a client only shows the proxy is sent again at most every so many ticks. */
    private static final int TICKS_BETWEEN_FAR_CELLS = 100;

    /** The store reads at most so many cells for a client at a time, so that no view holds up its other work. */
    private static final int MOST_READS = 512;

    /** A cell that comes into a view or leaves it costs as much as to go through so many. */
    private static final int WORK_OF_A_CHANGE = 4;

    /** A changed cell that is in some client's view. */
    private static final class Watched {
        final CellAddress address;

        /** Whether each of those that watch it has it near. */
        final Map<Viewer, Boolean> viewers = new LinkedHashMap<>(4);

        /** Until the read has ended, only the changes since it began. */
        Overlay overlay = Overlay.ofSome();

        @Nullable
        Future<Overlay> read;

        /** Whether its read has ended, or it needs none. */
        boolean isKnown;

        Watched(CellAddress address) {
            this.address = address;
        }
    }

    private static final class Viewer {
        final Visitor visitor;
        final Set<Watched> watched = new LinkedHashSet<>();

        /** Those that it is yet to be sent whole. */
        final Set<Watched> near = new LinkedHashSet<>();

        final Set<Watched> far = new LinkedHashSet<>();
        ToServer.View view = ToServer.View.NONE;
        boolean mustLookAgain;
        boolean isSynced = true;
        long farFrom;

        Viewer(Visitor visitor) {
            this.visitor = visitor;
        }
    }

    private final World world;
    private final Overlays overlays;
    private final Journal journal;
    private final SpatialParts parts;
    private final CellIndex changed = new CellIndex();
    private final Map<CellAddress, Watched> watched = new HashMap<>();
    private final Map<Visitor, Viewer> viewers = new LinkedHashMap<>();

    public CellFeed(World world, Overlays overlays, Journal journal, SpatialParts parts) {
        this.world = world;
        this.overlays = overlays;
        this.journal = journal;
        this.parts = parts;
    }

    /** Cells that differ from the world file have become this server's, or a shard that has none. */
    public void add(Collection<CellAddress> cells) {
        cells.forEach(changed::add);
        viewers.values().forEach(viewer -> viewer.mustLookAgain = true);
    }

    /** Forgets cells without a word to the clients, which the caller tells. */
    public void remove(Predicate<CellAddress> test) {
        changed.removeIf(test);
        for (Watched cell : List.copyOf(watched.values())) {
            if (test.test(cell.address)) {
                List.copyOf(cell.viewers.keySet()).forEach(viewer -> unwatch(viewer, cell));
            }
        }
        add(List.of());
    }

    public void remove(Visitor visitor) {
        Viewer viewer = viewers.remove(visitor);
        if (viewer != null) {
            List.copyOf(viewer.watched).forEach(cell -> unwatch(viewer, cell));
        }
    }

    public void update(Changes changes, Predicate<String> travels) {
        changes.cells.forEach((address, overlay) -> {
            if (travels.test(address.layer())) {
                Watched cell = changed.add(address) ? watchFirstChange(address) : watched.get(address);
                if (cell != null) {
                    update(cell, overlay, changes);
                }
            }
        });
    }

    /**
     * Follows a client's view, and sends it the cells that it lacks as far as it has room. Call it once the tick's changes are in.
     *
     * @throws InputException if too many changed cells are in its view
     */
    public void serve(Visitor visitor, long tick, Supplier<List<ToClient.Held>> shards) {
        Viewer viewer = viewers.computeIfAbsent(visitor, Viewer::new);
        if (viewer.mustLookAgain || viewer.view.number() != visitor.view().number()) {
            look(viewer);
        }
        sendWhole(viewer, true);
        if (!viewer.isSynced && viewer.near.isEmpty()) {
            viewer.isSynced = true;
            viewer.farFrom = tick;
            visitor.send(new ToClient.Synced(viewer.view.number(), shards.get()));
        }
        if (viewer.isSynced && tick >= viewer.farFrom && !viewer.far.isEmpty()) {
            sendWhole(viewer, false);
            viewer.farFrom = viewer.far.isEmpty() ? tick + TICKS_BETWEEN_FAR_CELLS : tick;
        }
    }

    /** The clients that have such a cell near know that it has held nothing until now. */
    private @Nullable Watched watchFirstChange(CellAddress address) {
        Watched cell = new Watched(address);
        cell.overlay = Overlay.ofAll(false);
        cell.isKnown = true;
        for (Viewer viewer : viewers.values()) {
            boolean isNear = viewer.view.isNear(address);
            if (isNear || viewer.view.isFar(address)) {
                cell.viewers.put(viewer, isNear);
                viewer.watched.add(cell);
            }
        }
        if (cell.viewers.isEmpty()) {
            return null;
        }
        watched.put(address, cell);
        return cell;
    }

    private void update(Watched cell, Overlay later, Changes changes) {
        if (later.isWhole() || !cell.isKnown) {
            cell.overlay.add(later);
            cell.viewers.forEach((viewer, isNear) -> (isNear ? viewer.near : viewer.far).add(cell));
            return;
        }
        for (LogEntry entry : later.entries.values()) {
            LogEntry before = cell.overlay.entries.put(entry.rootId(), entry);
            if (entry.isTombstone() && !Ids.isBaked(entry.rootId())) {
                cell.overlay.entries.remove(entry.rootId());
            }
            if (!entry.hasSameBytes(before)) {
                tell(cell, before == null || before.isTombstone() ? null : before, entry, changes);
            }
        }
    }

    private void tell(Watched cell, @Nullable LogEntry before, LogEntry entry, Changes changes) {
        byte[] message = Codec.encode(
                entry.isTombstone()
                        ? new ToClient.Drop(cell.address, entry.rootId(), Departures.of(entry.rootId(), changes, world))
                        : before == null
                                ? new ToClient.Put(cell.address, entry)
                                : new ToClient.Patch(cell.address, entry.rootId(), Edits.between(before, entry)));
        Map<String, Blob> needed = parts.neededBy(entry);
        cell.viewers.forEach((viewer, isNear) -> {
            if (isNear && !viewer.near.contains(cell)) {
                viewer.visitor.sendParts(needed);
                viewer.visitor.send(message);
            } else if (!isNear && (before == null || entry.isTombstone())) {
                viewer.far.add(cell);
            }
        });
    }

    private void look(Viewer viewer) {
        viewer.view = viewer.visitor.view();
        viewer.mustLookAgain = false;
        viewer.isSynced = viewer.view.number() == 0;
        Map<CellAddress, Boolean> seen = new LinkedHashMap<>();
        long work = find(viewer.view, seen);
        int gone = 0;
        for (Watched cell : List.copyOf(viewer.watched)) {
            if (!seen.containsKey(cell.address)) {
                gone++;
                unwatch(viewer, cell);
                viewer.visitor.send(new ToClient.Forget(cell.address));
            }
        }
        viewer.visitor.intake.looking.spend(
                (double) work + WORK_OF_A_CHANGE * (gone + seen.size() - viewer.watched.size()));
        seen.forEach((address, isNear) -> watch(viewer, watched.computeIfAbsent(address, Watched::new), isNear));
    }

    /** Fills in a view's changed cells, with whether each is near, and returns the work. Far ones over a limit are left out. */
    private long find(ToServer.View view, Map<CellAddress, Boolean> seen) {
        long work = 0;
        for (ToServer.Area area : view.near()) {
            work += changed.within(area, address -> {
                if (seen.put(address, true) == null && seen.size() > Protocol.CELLS_IN_VIEW) {
                    throw new InputException("over " + Protocol.CELLS_IN_VIEW + " changed cells are in its view");
                }
            });
            if (work > Protocol.CELLS_OF_A_LOOK) {
                throw new InputException(
                        "its view's areas have over " + Protocol.CELLS_OF_A_LOOK + " changed cells between them");
            }
        }
        for (int i = 0; i < view.far().size() && work < Protocol.CELLS_OF_A_LOOK; i++) {
            work += changed.within(view.far().get(i), address -> {
                if (seen.size() < Protocol.CELLS_IN_VIEW) {
                    seen.putIfAbsent(address, false);
                }
            });
        }
        return work;
    }

    private void watch(Viewer viewer, Watched cell, boolean isNear) {
        Boolean wasNear = cell.viewers.put(viewer, isNear);
        viewer.watched.add(cell);
        if (isNear && !Boolean.TRUE.equals(wasNear)) {
            viewer.far.remove(cell);
            viewer.near.add(cell);
        } else if (!isNear && (wasNear == null || viewer.near.remove(cell))) {
            viewer.far.add(cell);
        }
        if (!isNear && Boolean.TRUE.equals(wasNear)) {
            viewer.visitor.send(new ToClient.Distant(cell.address));
        }
    }

    private void unwatch(Viewer viewer, Watched cell) {
        viewer.watched.remove(cell);
        viewer.near.remove(cell);
        viewer.far.remove(cell);
        cell.viewers.remove(viewer);
        if (cell.viewers.isEmpty()) {
            watched.remove(cell.address);
        }
    }

    private void beginToRead(Watched cell) {
        cell.overlay = Overlay.ofSome();
        cell.read = overlays.read(cell.address);
        Cell stored = overlays.find(cell.address);
        if (stored != null) {
            stored.standing().built().stream()
                    .map(group -> journal.entryOfGroup(group.root.id))
                    .filter(Objects::nonNull)
                    .forEach(cell.overlay::put);
        }
    }

    private void sendWhole(Viewer viewer, boolean near) {
        Set<Watched> due = near ? viewer.near : viewer.far;
        int reads = 0;
        for (Iterator<Watched> each = due.iterator();
                each.hasNext() && reads < MOST_READS && viewer.visitor.hasRoom(); ) {
            Watched cell = each.next();
            if (isRead(cell)) {
                each.remove();
                List<LogEntry> entries = List.copyOf(cell.overlay.entries.values());
                entries.forEach(entry -> viewer.visitor.sendParts(parts.neededBy(entry)));
                viewer.visitor.send(new ToClient.Whole(cell.address, near, cell.overlay.isGenerated(), entries));
            } else {
                reads++;
            }
        }
    }

    /** A cell that cannot be read is tried again. No client is told that it is as in the world file. */
    private boolean isRead(Watched cell) {
        if (!cell.isKnown && cell.read == null) {
            beginToRead(cell);
        }
        if (cell.read != null && cell.read.isDone()) {
            try {
                cell.overlay = Archive.await(cell.read).add(cell.overlay);
                cell.isKnown = true;
            } catch (StoreException e) {
                cell.isKnown = false;
            }
            cell.read = null;
        }
        return cell.isKnown;
    }
}
