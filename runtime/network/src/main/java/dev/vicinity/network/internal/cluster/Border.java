package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the static colliders of other servers' shards standing near this one's, as of their last checkpoints. */
final class Border {
    /** A collider reaches at most so many cells from its own. */
    private static final int CELLS = 4;

    private static final double BETWEEN_LOOKS = 0.5;

    /** The squares around a body are kept for so many seconds after it has last asked. */
    private static final double KEPT_FOR_A_BODY = 5;

    private static final class Square {
        final StandIns standIns;

        /** The count of its shard's writes, and of its own cell's, at which it was read. */
        long writes = -1;

        int ownWrites;

        boolean isReady;

        /** The count of its own cell's writes that its stand-ins are of. */
        int shownWrites;

        Square(World world) {
            standIns = new StandIns(world);
        }
    }

    private record Read(
            Map<CellAddress, Long2ObjectMap<EntityRecord>> cells, Map<CellKey, Long2ObjectMap<EntityRecord>> trees) {}

    private final Server server;
    private final World world;
    private final Jobs jobs;
    private final Holdings holdings;
    private final Directory directory;
    private final Supplier<ShardGrid> grid;
    private final Map<CellAddress, Square> squares = new LinkedHashMap<>();
    private final Map<CellKey, StandIns> treesByShard = new LinkedHashMap<>();

    /** The squares near a border that bodies are over, with when they last were. */
    private final Map<CellAddress, Double> underBodies = new LinkedHashMap<>();

    /** The squares that bodies have asked about since the last look, and that have all their stand-ins around them. */
    private final Set<CellAddress> settled = new HashSet<>();

    private double lookAt;
    private boolean isReading;

    Border(Server server, Jobs jobs, Holdings holdings, Directory directory, Supplier<ShardGrid> grid) {
        this.server = server;
        this.world = server.content.world();
        this.jobs = jobs;
        this.holdings = holdings;
        this.directory = directory;
        this.grid = grid;
    }

    /** Whether a cell of another's has stand-ins that are yet to be read. */
    boolean isAwaited(CellAddress cell) {
        Square square = squares.get(cell);
        return square != null && !square.isReady;
    }

    /** Whether stand-ins that may reach a square are yet to be read. Those a cell further off are read too, so that a body that walks never waits. */
    boolean awaitsAround(CellAddress under) {
        if (settled.contains(under)) {
            return false;
        }
        if (!othersAround(under, CELLS + 1).isEmpty()) {
            lookAt = underBodies.put(under, server.now()) == null ? 0 : lookAt;
            for (CellAddress cell : othersAround(under, CELLS)) {
                Square square = squares.get(cell);
                if (square == null || !square.isReady || square.shownWrites != ownWrites(listed(cell))) {
                    lookAt = 0;
                    return true;
                }
            }
        }
        settled.add(under);
        return false;
    }

    /** The shards have changed, or the run has been evicted. */
    void review(boolean startsOver) {
        lookAt = 0;
        isReading &= !startsOver;
    }

    void advance() {
        if (server.now() < lookAt || StandIns.COLLIDERS.isEmpty()) {
            return;
        }
        lookAt = server.now() + BETWEEN_LOOKS;
        Set<CellAddress> wanted = wanted();
        settled.clear();
        underBodies.values().removeIf(time -> server.now() - time > KEPT_FOR_A_BODY);
        underBodies.keySet().forEach(under -> wanted.addAll(othersAround(under, CELLS + 1)));
        squares.entrySet().removeIf(each -> !wanted.contains(each.getKey()) && clear(each.getValue().standIns));
        wanted.forEach(cell -> squares.computeIfAbsent(cell, unused -> new Square(world)));
        Set<CellKey> shards = wanted.stream().map(grid.get()::of).collect(Collectors.toCollection(TreeSet::new));
        treesByShard.entrySet().removeIf(each -> !shards.contains(each.getKey()) && clear(each.getValue()));
        if (!isReading && !shards.isEmpty()) {
            isReading = true;
            jobs.submit(database -> database.writes(shards), this::readChanged, failure -> isReading = false);
        }
    }

    /** The squares within so many cells of one that are in no open shard. */
    private List<CellAddress> othersAround(CellAddress middle, int cells) {
        List<CellAddress> others = new ArrayList<>();
        Squares near = Squares.of(middle.key()).widened(cells);
        Lattice lattice = server.content.manifest().lattice(middle.layer());
        near.forEach(key -> {
            CellAddress cell = new CellAddress(middle.layer(), middle.storey(), lattice.onMap(key));
            if (!holdings.owns(cell)) {
                others.add(cell);
            }
        });
        return others;
    }

    /** Null if the square has nothing here, or its page of the world file has not come. */
    private @Nullable Cell listed(CellAddress address) {
        Manifest manifest = server.content.manifest();
        Layer layer = manifest.existingLayer(address.layer(), address.storey());
        BakedManifest pages = layer == null ? null : layer.pages();
        return layer == null || (pages != null && !pages.knows(address.key()))
                ? null
                : manifest.find(layer, address.key());
    }

    private static int ownWrites(@Nullable Cell cell) {
        return cell == null ? -1 : cell.stored().writes();
    }

    private static boolean clear(StandIns standIns) {
        standIns.show(Long2ObjectMaps.emptyMap());
        return true;
    }

    /** The squares of others that a source reaches, within a collider's reach of a shard of this server's. */
    private Set<CellAddress> wanted() {
        Set<CellAddress> wanted = new LinkedHashSet<>();
        Manifest manifest = server.content.manifest();
        for (Layer layer : manifest.layers) {
            Demand demand = manifest.outlooks.latest().demand(layer.name);
            for (Claim claim : demand.most() == Aim.ACTIVE ? demand.claims() : List.<Claim>of()) {
                Squares reached = claim.isEverywhere()
                        ? Squares.ALL
                        : Squares.around(
                                layer.lattice(),
                                claim.reach().x(),
                                claim.reach().z(),
                                claim.reach().extent(false));
                Squares covered = grid.get().covering(layer.name, reached);
                if (covered.count() > 1 || !holdings.isOpen(new CellKey(covered.minX(), covered.minZ()))) {
                    holdings.open().keySet().forEach(shard -> addAround(shard, layer, reached, wanted));
                }
            }
        }
        return wanted;
    }

    private void addAround(CellKey shard, Layer layer, Squares reached, Set<CellAddress> wanted) {
        Squares own = grid.get().cellsIn(shard, layer.name);
        Squares near = own.widened(CELLS);
        if (near.meets(reached)) {
            near.within(reached).forEach(key -> {
                CellKey onMap = layer.lattice().onMap(key);
                long owner =
                        own.contains(key) ? 0 : directory.ownerOf(grid.get().of(layer.name, onMap));
                if (owner != 0 && !holdings.isOpen(grid.get().of(layer.name, onMap))) {
                    wanted.add(new CellAddress(layer.name, layer.storey, onMap));
                }
            });
        }
    }

    private void readChanged(Map<CellKey, Long> writes) {
        Map<CellAddress, Future<List<LogEntry>>> own = new LinkedHashMap<>();
        squares.forEach((address, square) -> {
            Cell cell = listed(address);
            // A cell that is not listed yet may be so later, when its page has come or its generator has run.
            int ownWrites = ownWrites(cell);
            long theirs = writes.getOrDefault(grid.get().of(address), 0L);
            if (!square.isReady || square.writes != theirs || square.ownWrites != ownWrites) {
                square.writes = theirs;
                square.ownWrites = ownWrites;
                own.put(
                        address,
                        cell == null
                                ? CompletableFuture.completedFuture(List.of())
                                : server.content.overlays().readGroups(cell));
            }
        });
        isReading = !own.isEmpty();
        if (isReading) {
            ShardGrid shards = grid.get();
            jobs.submit(database -> read(database, own, shards), this::show, failure -> {
                isReading = false;
                squares.values().forEach(square -> square.writes = -1);
            });
        }
    }

    /** On the connection's thread. */
    private Read read(Database database, Map<CellAddress, Future<List<LogEntry>>> own, ShardGrid shards) {
        Set<CellKey> keys = own.keySet().stream().map(shards::of).collect(Collectors.toSet());
        Content content = database.peek(own.keySet(), keys, StandIns.COLLIDERS);
        Map<CellAddress, Overlay> overlays =
                content.cells().stream().collect(Collectors.toMap(Content.CellRows::cell, Content.CellRows::overlay));
        Read read = new Read(new LinkedHashMap<>(), new TreeMap<>());
        own.forEach((address, stored) -> {
            Overlay theirs = overlays.getOrDefault(address, Overlay.ofAll(false));
            Overlay all = Overlay.ofSome();
            Archive.await(stored).stream()
                    .filter(group -> !theirs.isGenerated() || Ids.isBaked(group.rootId()))
                    .forEach(all::put);
            theirs.entries.values().forEach(all::put);
            read.cells.put(address, StandIns.recordsOf(all.entries.values(), world.types));
        });
        keys.forEach(shard -> read.trees.put(
                shard,
                StandIns.recordsOf(
                        content.trees().stream()
                                .filter(tree -> tree.shard().equals(shard))
                                .map(Content.TreeRow::entry)
                                .toList(),
                        world.types)));
        return read;
    }

    private void show(Read read) {
        isReading = false;
        read.cells.forEach((address, records) -> {
            Square square = squares.get(address);
            if (square != null) {
                square.standIns.show(records);
                square.isReady = true;
                square.shownWrites = square.ownWrites;
            }
        });
        double reach = CELLS * grid.get().grid().size();
        read.trees.forEach((shard, records) -> {
            records.values()
                    .removeIf(tree -> grid
                            .get()
                            .around(tree.transform().x(), tree.transform().z(), reach)
                            .stream()
                            .noneMatch(holdings::isOpen));
            if (!holdings.isOpen(shard)) {
                treesByShard
                        .computeIfAbsent(shard, unused -> new StandIns(world))
                        .show(records);
            }
        });
    }
}
