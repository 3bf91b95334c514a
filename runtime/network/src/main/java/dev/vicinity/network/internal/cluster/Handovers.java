package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands over what has crossed into another server's shard: it is taken away here, and posted in the same batch as all that it has changed. */
final class Handovers {
    /** What is past a border by no more than so many metres stays, so that it does not bounce. */
    private static final double MARGIN = 4;

    private final Server server;
    private final World world;
    private final Holdings holdings;
    private final Directory directory;
    private final Heartbeat heartbeat;
    private final Commits commits;
    private final Guests guests;
    private final Supplier<ShardGrid> grid;
    private final String name;
    private final Consumer<ShardEvent> events;

    /** The shard of each tree. */
    private final Long2ObjectMap<CellKey> homes = new Long2ObjectOpenHashMap<>();

    /** The trees that are in a shard which this server is about to get. */
    private final LongSet waiting = new LongLinkedOpenHashSet();

    Handovers(
            Server server,
            Holdings holdings,
            Directory directory,
            Heartbeat heartbeat,
            Commits commits,
            Guests guests,
            Supplier<ShardGrid> grid,
            String name,
            Consumer<ShardEvent> events) {
        this.events = events;
        this.server = server;
        this.world = server.content.world();
        this.holdings = holdings;
        this.directory = directory;
        this.heartbeat = heartbeat;
        this.commits = commits;
        this.guests = guests;
        this.grid = grid;
        this.name = name;
    }

    /** The shard that a standing group or tree counts in. A rider counts in its vehicle's. */
    @Nullable
    CellKey homeOf(LiveEntity root) {
        LiveEntity top = topOf(root);
        return top.owner instanceof Group group ? grid.get().of(CellAddress.of(group.cell())) : homes.get(top.id);
    }

    void setHome(long tree, CellKey shard) {
        homes.put(tree, shard);
    }

    /**
     * Publishes the journal into a tick's changes, and hands over until nothing more has crossed. With {@code waitsForNone} that
     * includes what this server would soon get the shard of.
     */
    void settle(Changes tick, boolean waitsForNone) {
        boolean anyLeft = true;
        while (anyLeft) {
            Changes fresh = server.journal.publish(
                    holdings::owns, cell -> holdings.takesIn(grid.get().of(cell)));
            anyLeft = sendGroups(tick, waitsForNone);
            anyLeft |= sendTrees(fresh, tick, waitsForNone);
            sendStored(fresh, tick);
            tick.add(fresh);
        }
    }

    /** False while a tree waits for this server's first shard. */
    boolean hasShardsForAllTrees() {
        return waiting.longStream().allMatch(homes::containsKey);
    }

    /** Takes the trees of a shard away, and leaves them in its rows. Returns whether there were any. */
    boolean releaseTrees(Set<CellKey> shards, Changes tick, Long2ObjectMap<Content.TreeRow> rows) {
        List<LiveEntity> roots = server.journal.allTrees().stream()
                .map(tree -> world.built(tree.rootId()))
                .filter(Objects::nonNull)
                .filter(root -> shards.contains(homeOf(root)) || homeOf(root) == null)
                .sorted(Comparator.comparing(root -> topOf(root) != root))
                .toList();
        for (LiveEntity root : roots) {
            CellKey shard = root.isGone() ? null : homeOf(root);
            if (shard != null) {
                takeOut(root, shard, tick)
                        .forEach(entry -> rows.put(entry.rootId(), new Content.TreeRow(shard, entry)));
            }
        }
        return roots.stream().anyMatch(LiveEntity::isGone);
    }

    /** Takes every tree away, and keeps none. */
    void dropTrees(Changes tick) {
        for (LogEntry tree : List.copyOf(server.journal.allTrees())) {
            LiveEntity root = world.built(tree.rootId());
            if (root != null) {
                takeOut(
                        root,
                        grid.get()
                                .at(
                                        root.worldTransform().x(),
                                        root.worldTransform().z()),
                        tick);
            }
        }
        waiting.clear();
    }

    private LiveEntity topOf(LiveEntity root) {
        LiveEntity above = server.trees.rootOf(root.parent());
        return above == null ? root : topOf(above);
    }

    private boolean sendGroups(Changes tick, boolean waitsForNone) {
        boolean anyLeft = false;
        for (long id : server.journal.strays().toLongArray()) {
            Group group = Group.rootedAt(world.built(id));
            server.journal.strays().remove(id);
            if (group == null) {
                continue;
            }
            Cell cell = group.cell();
            Transform at = cell.lattice().beside(cell.key(), group.root.transform());
            CellKey shard = grid.get().of(server.content.mover().addressOf(cell.layer().name, at));
            boolean isFiledHere = holdings.owns(CellAddress.of(cell));
            if (holdings.takesIn(shard)) {
                server.journal.mark(group.root);
            } else if (!isFiledHere || cell.lattice().distance(cell.key(), at.x(), at.z()) > margin()) {
                if (isFiledHere && !waitsForNone && isComing(shard)) {
                    server.journal.strays().add(id);
                } else {
                    send(cell.layer().name, group.root, shard, tick);
                    anyLeft = true;
                }
            }
        }
        return anyLeft;
    }

    private boolean sendTrees(Changes fresh, Changes tick, boolean waitsForNone) {
        boolean anyLeft = false;
        LongSet due = new LongLinkedOpenHashSet(waiting);
        waiting.clear();
        due.addAll(fresh.trees.keySet());
        for (long id : due) {
            LiveEntity root = world.built(id);
            LogEntry entry = server.journal.entryOfTree(id);
            if (root == null || entry == null) {
                homes.remove(id);
                continue;
            }
            CellKey before = homes.get(id);
            CellKey shard = topOf(root) == root ? cross(root, before, waitsForNone, tick) : homeOf(root);
            anyLeft |= root.isGone();
            if (shard != null && holdings.isOpen(shard)) {
                homes.put(id, shard);
                commits.outbox().shardsOfTrees.put(id, shard);
                if (!shard.equals(before)) {
                    commits.outbox().changes.trees.put(id, entry);
                }
            } else if (!root.isGone()) {
                waiting.add(id);
            }
        }
        return anyLeft;
    }

    /** Returns the shard that a tree counts in from now on; null if it has left, or this server has none. */
    private @Nullable CellKey cross(LiveEntity root, @Nullable CellKey home, boolean waitsForNone, Changes tick) {
        Transform at = root.worldTransform();
        CellKey shard = grid.get().at(at.x(), at.z());
        if (holdings.takesIn(shard)) {
            return shard;
        }
        if (home != null && holdings.isOpen(home) && grid.get().distance(home, at.x(), at.z()) <= margin()) {
            return home;
        }
        if (!waitsForNone && isComing(shard)) {
            waiting.add(root.id);
            return home != null
                    ? home
                    : holdings.open().keySet().stream()
                            .filter(holdings::takesIn)
                            .findFirst()
                            .orElse(null);
        }
        send("", root, shard, tick);
        return null;
    }

    /** What has been added, edited or released into a cell of another's. */
    private void sendStored(Changes fresh, Changes tick) {
        List<CellAddress> cells = fresh.cells.keySet().stream()
                .filter(cell -> !holdings.owns(cell))
                .toList();
        for (CellAddress cell : cells) {
            CellKey shard = grid.get().of(cell);
            for (LogEntry entry :
                    requireNonNull(fresh.cells.remove(cell)).entries.values()) {
                // A standing one has been sent, or filed anew, as a stray.
                if (!entry.isTombstone() && !tick.handedOver.contains(entry.rootId()) && !world.has(entry.rootId())) {
                    heartbeat.want(shard);
                    post(shard, new Mail.Cargo(cell.layer(), false, List.of(entry)));
                }
            }
        }
        holdings.revert(cells);
    }

    /** Whether a shard has no owner, and so is claimed now, or is being read. */
    private boolean isComing(CellKey shard) {
        heartbeat.want(shard);
        return holdings.isGaining(shard) || (directory.ownerOf(shard) == 0 && directory.preferring(shard) == 0);
    }

    private double margin() {
        return Math.min(MARGIN, grid.get().size() * grid.get().grid().size() / 4);
    }

    private void send(String layer, LiveEntity root, CellKey shard, Changes tick) {
        List<LogEntry> entries = takeOut(root, shard, tick);
        if (!entries.isEmpty()) {
            post(shard, new Mail.Cargo(layer, true, entries));
        }
    }

    private List<LogEntry> takeOut(LiveEntity root, CellKey shard, Changes tick) {
        List<LogEntry> entries = server.trees.takeOut(root);
        for (LogEntry entry : entries) {
            tick.handedOver.add(entry.rootId());
            if (guests.noteLeft(entry.rootId(), shard)) {
                tell(entry, shard, otherOwner(shard));
            }
        }
        return entries;
    }

    private void post(CellKey shard, Mail.Cargo cargo) {
        commits.outbox().sent.add(Mail.of(shard, cargo, name));
        String owner = otherOwner(shard);
        if (owner != null) {
            cargo.withoutAvatars().forEach(entry -> tell(entry, shard, owner));
        }
    }

    /** Null unless another server has a shard, or is about to. */
    private @Nullable String otherOwner(CellKey shard) {
        long run = directory.ownerOf(shard);
        Database.Member owner = directory.member(run != 0 ? run : directory.preferring(shard));
        return owner == null || owner.name().equals(name) ? null : owner.name();
    }

    private void tell(LogEntry root, CellKey shard, @Nullable String owner) {
        events.accept(
                new ShardEvent(ShardEvent.Kind.HANDED_OVER, shard.toString(), new EntityRef(root.rootId()), owner));
    }
}
