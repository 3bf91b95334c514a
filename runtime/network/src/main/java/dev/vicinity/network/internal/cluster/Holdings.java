package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.Rewrite;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shards that a server has, and those that it is reading from the database. */
final class Holdings {
    private static final double RETRY_SECONDS = 0.5;

    /** A shard that is this server's and is not open yet. */
    private static final class Gain {
        final long fence;
        final Map<CellAddress, Overlay> cells = new LinkedHashMap<>();
        final Map<CellAddress, Rewrite> rewrites = new LinkedHashMap<>();

        /** Null until it has been read. */
        @Nullable
        Content content;

        /** Infinite while a read is under way. */
        double readAt = Double.NEGATIVE_INFINITY;

        Gain(long fence) {
            this.fence = fence;
        }
    }

    private final Server server;
    private final Jobs jobs;
    private final Supplier<ShardGrid> grid;
    private final BiConsumer<CellKey, Content> onOpened;
    private final Map<CellKey, Long> open = new LinkedHashMap<>();
    private final Map<CellKey, Gain> gains = new LinkedHashMap<>();

    /** Those that are being given away in this tick, which nothing more enters. */
    private final Set<CellKey> leaving = new HashSet<>();

    Holdings(Server server, Jobs jobs, Supplier<ShardGrid> grid, BiConsumer<CellKey, Content> onOpened) {
        this.server = server;
        this.jobs = jobs;
        this.grid = grid;
        this.onOpened = onOpened;
    }

    /** A view, with their fences. */
    Map<CellKey, Long> open() {
        return open;
    }

    boolean isOpen(CellKey shard) {
        return open.containsKey(shard);
    }

    boolean owns(CellAddress cell) {
        return open.containsKey(grid.get().of(cell));
    }

    boolean takesIn(CellKey shard) {
        return isOpen(shard) && !leaving.contains(shard);
    }

    boolean isGaining(CellKey shard) {
        return gains.containsKey(shard);
    }

    void gain(CellKey shard, long fence) {
        if (!isOpen(shard)) {
            gains.putIfAbsent(shard, new Gain(fence));
        }
    }

    /** Reads the shards that have been gained, and opens one whose cells are ready. */
    void advance() {
        for (Map.Entry<CellKey, Gain> each : List.copyOf(gains.entrySet())) {
            Gain gain = each.getValue();
            if (gain.content == null && server.now() >= gain.readAt) {
                gain.readAt = Double.POSITIVE_INFINITY;
                jobs.submit(
                        database -> read(database, each.getKey()),
                        content -> prepare(gain, content),
                        failure -> gain.readAt = server.now() + RETRY_SECONDS);
            } else if (gain.content != null && gain.rewrites.values().stream().allMatch(Rewrite::isReady)) {
                open(each.getKey(), gain);
            }
        }
    }

    /** Opens a shard that has been gained now, waiting for the database and the store. */
    void openNow(CellKey shard) {
        Gain gain = gains.get(shard);
        if (gain != null && gain.content == null) {
            prepare(gain, jobs.call(database -> read(database, shard)));
        }
        if (gain != null) {
            open(shard, gain);
        }
    }

    void beginToLeave(CellKey shard) {
        leaving.add(shard);
    }

    /** Stores and takes away the groups that stand in a shard. Returns whether there were any. */
    boolean release(CellKey shard) {
        return release(layer -> grid.get().cellsIn(shard, layer));
    }

    boolean release(Function<String, Squares> squaresOfLayer) {
        List<CellAddress> cells = server.content
                .overlays()
                .cells(
                        squaresOfLayer,
                        cell -> cell.isWanted() || cell.standing().count() > 0);
        cells.stream()
                .map(server.content.overlays()::find)
                .filter(Objects::nonNull)
                .forEach(server.content.mover()::releaseAll);
        return !cells.isEmpty();
    }

    /** Forgets a shard of which nothing stands. Returns its fence. */
    long close(CellKey shard) {
        long fence = requireNonNull(open.remove(shard));
        leaving.remove(shard);
        revert(changedCells(shard));
        server.cells.remove(cell -> grid.get().of(cell).equals(shard));
        server.door.visitors().stream()
                .filter(Visitor::isWelcome)
                .forEach(visitor -> visitor.send(new ToClient.Yield(shard)));
        server.content.manifest().noteAccessChanged();
        return fence;
    }

    void forgetGains() {
        gains.clear();
    }

    /** Makes cells of which nothing stands as the world file has them. */
    void revert(Collection<CellAddress> cells) {
        cells.stream()
                .map(cell -> server.content.overlays().rewrite(cell, Overlay.ofAll(false)))
                .toList()
                .forEach(Rewrite::finish);
    }

    private List<CellAddress> changedCells(CellKey shard) {
        return server.content.overlays().cells(layer -> grid.get().cellsIn(shard, layer), Cell::isChanged);
    }

    private static Content read(Database database, CellKey shard) {
        Content content = database.load(shard);
        return content.entries().noneMatch(SharedBytes::areNamedIn)
                ? content
                : new Content(content.cells(), content.trees(), Map.of(), database.parts(), Map.of());
    }

    private void prepare(Gain gain, Content content) {
        if (gain.content != null) {
            return;
        }
        server.content.spatialParts().offer(content.parts());
        for (Content.CellRows cell : content.cells()) {
            if (cell.cell().layer().equals(Avatars.LAYER)) {
                server.avatars.makeLayer();
            }
            gain.cells.put(cell.cell(), cell.overlay());
            gain.rewrites.put(cell.cell(), server.content.overlays().rewrite(cell.cell(), cell.overlay()));
        }
        gain.content = content;
    }

    /** What the game has added there in this very tick stays. */
    private void open(CellKey shard, Gain gain) {
        if (!gains.remove(shard, gain)) {
            return;
        }
        for (CellAddress cell : changedCells(shard)) {
            Overlay added = server.journal.unpublished().cells.get(cell);
            if (added != null || !gain.cells.containsKey(cell)) {
                Overlay overlay = gain.cells
                        .getOrDefault(cell, Overlay.ofAll(false))
                        .copy()
                        .add(Objects.requireNonNullElseGet(added, Overlay::ofSome));
                gain.rewrites.put(cell, server.content.overlays().rewrite(cell, overlay));
            }
        }
        gain.rewrites.values().forEach(Rewrite::finish);
        open.put(shard, gain.fence);
        server.cells.add(gain.cells.keySet().stream()
                .filter(cell -> server.travels(cell.layer()))
                .toList());
        server.content.manifest().noteAccessChanged();
        onOpened.accept(shard, requireNonNull(gain.content));
    }
}
