package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.EntityRef;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes in what other servers have posted to this one's shards: what has crossed, tells, and messages for all players. */
final class Arrivals {
    private record Delivery(List<Mail> mail, Map<String, Blob> parts, List<Blob> announcements) {}

    private final Server server;
    private final World world;
    private final Jobs jobs;
    private final Holdings holdings;
    private final Commits commits;
    private final Handovers handovers;
    private final Guests guests;
    private final Absentees absentees;
    private final Supplier<ShardGrid> grid;
    private final String name;
    private final Consumer<ShardEvent> events;

    /** What has been read and not yet taken in, by id. */
    private final TreeMap<Long, Mail> read = new TreeMap<>();

    /** What has been taken in, until the batch with its effects is stored. */
    private final LongSet handled = new LongOpenHashSet();

    private final AtomicBoolean isReading = new AtomicBoolean();
    private volatile long run;

    Arrivals(
            Server server,
            Jobs jobs,
            Holdings holdings,
            Commits commits,
            Handovers handovers,
            Guests guests,
            Absentees absentees,
            Supplier<ShardGrid> grid,
            String name,
            Consumer<ShardEvent> events) {
        this.server = server;
        this.world = server.content.world();
        this.jobs = jobs;
        this.holdings = holdings;
        this.commits = commits;
        this.handovers = handovers;
        this.guests = guests;
        this.absentees = absentees;
        this.grid = grid;
        this.name = name;
        this.events = events;
    }

    /** 0 once it has been evicted. */
    void setRun(long newRun) {
        run = newRun;
        read.clear();
        handled.clear();
    }

    /** Has the mail read, unless a read has yet to begin. Any thread may call it. */
    void read() {
        if (run != 0 && isReading.compareAndSet(false, true)) {
            jobs.submit(
                    database -> {
                        isReading.set(false);
                        return fetch(database);
                    },
                    this::take,
                    readAgainAtTheNextHeartbeat -> {});
        }
    }

    void readNow() {
        take(jobs.call(this::fetch));
        deliver();
    }

    void stored(Outbox batch) {
        if (!batch.handled.isEmpty() || !batch.forwarded.isEmpty()) {
            Stream.concat(batch.handled.stream(), batch.forwarded.stream()).forEach(mail -> handled.remove(mail.id()));
            read();
        }
    }

    /** Mail for a shard that is not open is read again once it is. */
    void deliver() {
        while (!read.isEmpty()) {
            Mail mail = requireNonNull(read.pollFirstEntry()).getValue();
            CellKey shard = requireNonNull(mail.shard());
            if (holdings.isOpen(shard) && handled.add(mail.id())) {
                if (!mail.isTell()) {
                    commits.outbox().handled.add(mail);
                    unload(mail.cargo(), shard, mail.sender());
                } else if (server.tells.deliver(new Tells.Tell(
                        mail.entity(), mail.note().name(), mail.note().content()))) {
                    // What a script keeps to itself until it is stored is a part of the effect.
                    Optional.ofNullable(world.built(mail.entity())).ifPresent(world.hooks::store);
                    commits.outbox().handled.add(mail);
                } else {
                    commits.outbox().forwarded.add(mail.toward(shardInWorldFile(mail.entity())));
                }
            }
        }
    }

    /** The shard of another's in which the world file or a generator has an entity; null if there is none. It waits for the store. */
    @Nullable
    CellKey shardInWorldFile(long entity) {
        GroupFinder.Found found = server.content.mover().find(entity);
        return found == null ? null : grid.get().of(CellAddress.of(found.cell()));
    }

    /** Starts what a shard that has just been opened holds. */
    void open(CellKey shard, Content content) {
        content.cells().stream()
                .filter(cell -> cell.cell().layer().equals(Avatars.LAYER))
                .forEach(cell -> cell.overlay().entries.values().forEach(avatar -> absentees.note(avatar, null)));
        start(stand(content.trees().stream().map(Content.TreeRow::entry).toList(), shard, null));
        read();
    }

    /** Makes trees stand, vehicles first. An avatar whose player is not connected yet is put away. Returns those that stand, unstarted. */
    private List<LiveEntity> stand(List<LogEntry> trees, CellKey shard, @Nullable String sender) {
        Map<LogEntry, TreeNotes> notes = new LinkedHashMap<>();
        trees.forEach(tree -> notes.put(tree, TreeNotes.of(tree)));
        List<LiveEntity> roots = new ArrayList<>();
        for (LogEntry tree : trees.stream()
                .sorted(Comparator.comparing(
                        each -> requireNonNull(notes.get(each)).parent() != 0))
                .toList()) {
            // Its row goes, unless it is still a tree at the tick's end, when the journal first has it.
            commits.outbox().changes.trees.put(tree.rootId(), LogEntry.tombstone(tree.rootId()));
            TreeNotes own = requireNonNull(notes.get(tree));
            TreeNotes.Seat seat = own.seat();
            Visitor player = seat == null ? null : guests.awaiting(seat);
            if (seat != null && player == null) {
                server.avatars.store(tree);
                absentees.note(tree, sender);
                continue;
            }
            server.avatars.standVehicle(own);
            LiveEntity root = server.trees.stand(tree);
            server.journal.mark(root);
            handovers.setHome(root.id, shard);
            roots.add(root);
            if (player != null) {
                guests.seat(player, root);
                tell(root.id, shard, sender);
            }
        }
        return roots;
    }

    private Delivery fetch(Database database) {
        List<Mail> mail = database.mail(run);
        return new Delivery(
                mail,
                RowMaker.cargoOf(mail).anyMatch(SharedBytes::areNamedIn) ? database.parts() : Map.of(),
                database.takeAnnouncements(run));
    }

    /** A later read takes the place of an earlier one, whose mail may have been handled elsewhere since. */
    private void take(Delivery delivery) {
        server.content.spatialParts().offer(delivery.parts);
        read.clear();
        delivery.mail.stream()
                .filter(mail -> !handled.contains(mail.id()) && holdings.isOpen(requireNonNull(mail.shard())))
                .forEach(mail -> read.put(mail.id(), mail));
        delivery.announcements.forEach(
                message -> server.broadcastHere(Codec.fromBlob(message, ToClient.Message.class)));
    }

    /** What was read for a shard that has been given away is for its next owner. */
    void forget(CellKey shard) {
        read.values().removeIf(mail -> shard.equals(mail.shard()));
    }

    private void unload(Mail.Cargo cargo, CellKey shard, String senderOrNone) {
        String sender = senderOrNone.isEmpty() || senderOrNone.equals(name) ? null : senderOrNone;
        List<LogEntry> trees = cargo.entries();
        List<LiveEntity> roots = new ArrayList<>();
        if (!cargo.layer().isEmpty()) {
            if (cargo.layer().equals(Avatars.LAYER)) {
                server.avatars.makeLayer();
                absentees.note(trees.get(0), sender);
            }
            GroupFinder.Found stored = server.content.mover().store(trees.get(0), cargo.layer());
            trees = trees.subList(1, trees.size());
            // Landing by the queues would leave a gap of some ticks.
            if (cargo.stood() && stored.cell().shouldBeActive()) {
                roots.add(server.content.mover().stand(stored).root);
            }
        }
        roots.addAll(stand(trees, shard, sender));
        start(roots);
        if (sender != null) {
            cargo.withoutAvatars().forEach(entry -> tell(entry.rootId(), shard, sender));
        }
    }

    private void start(List<LiveEntity> roots) {
        roots.stream().filter(root -> !root.isGone()).forEach(world.hooks::start);
    }

    private void tell(long root, CellKey shard, @Nullable String sender) {
        events.accept(new ShardEvent(ShardEvent.Kind.RECEIVED, shard.toString(), new EntityRef(root), sender));
    }
}
