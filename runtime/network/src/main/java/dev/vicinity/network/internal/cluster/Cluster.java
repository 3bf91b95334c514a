package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Backing;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.option.LayerState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the world of one of several servers in the database that they share. */
public final class Cluster implements Backing, Heartbeat.Listener {
    /**
     * What a server is started with.
     *
     * @param shards those that the server is started for
     * @param connections makes a connection, which fails after so many seconds with no answer
     */
    public record Settings(
            String name,
            List<CellKey> shards,
            IntFunction<Database> connections,
            Function<String, Worker> workers,
            DoubleConsumer sleep) {}

    private static final int PATIENCE_OF_HEARTBEATS = 3;
    private static final int PATIENCE_OF_BATCHES = 60;

    /** A clean stop waits so many seconds for a database that is away. */
    private static final int LONGEST_STOP = 60;

    private static final double BETWEEN_LOOKS_AT_A_STOP = 0.001;

    private final Server server;
    private final Settings settings;
    private final Jobs heartbeats;
    private final Jobs jobs;
    private final Directory directory = new Directory();
    private final Heartbeat heartbeat;
    private final Holdings holdings;
    private final Commits commits;
    private final Guests guests;
    private final Joins joins;
    private final Handovers handovers;
    private final Arrivals arrivals;
    private final Border border;
    private final Absentees absentees;
    private final Turnover turnover;
    private final Common common;
    private final Ownership ownership;

    /** The game hears of them at the start of the next tick, since its handlers may change anything. */
    private final Deque<ShardEvent> events = new ArrayDeque<>();

    private final List<Blob> announcements = new ArrayList<>();

    private @Nullable ShardGrid grid;
    private @Nullable Tickets tickets;
    private boolean wasEvicted;
    private boolean isStopping;
    private double longestTick;

    /** Takes a block of ids from the database, which must be there. */
    public Cluster(Server server, Settings settings) {
        this.server = server;
        this.settings = settings;
        heartbeats = new Jobs(
                settings.connections.apply(PATIENCE_OF_HEARTBEATS), settings.workers.apply("vicinity-heartbeat"));
        jobs = new Jobs(settings.connections.apply(PATIENCE_OF_BATCHES), settings.workers.apply("vicinity-database"));
        heartbeat = new Heartbeat(heartbeats, settings, directory, this, server::now, this::status);
        holdings = new Holdings(server, jobs, this::grid, this::opened);
        commits = new Commits(jobs, heartbeat, server::now, () -> RowMaker.of(server.content, grid()), holdings::open);
        absentees = new Absentees(server, this::grid, events::add);
        guests = new Guests(server, jobs, heartbeat, directory, absentees, this::grid, () -> requireNonNull(tickets));
        joins = new Joins(server, jobs, heartbeat, directory, holdings, commits, absentees);
        handovers = new Handovers(
                server, holdings, directory, heartbeat, commits, guests, this::grid, settings.name, events::add);
        arrivals = new Arrivals(
                server, jobs, holdings, commits, handovers, guests, absentees, this::grid, settings.name, events::add);
        commits.onStored(arrivals::stored);
        border = new Border(server, jobs, holdings, directory, this::grid);
        turnover = new Turnover(
                server,
                directory,
                new Balance(directory, settings.shards),
                holdings,
                handovers,
                arrivals,
                border,
                commits,
                events::add);
        common = new Common(server.content, jobs);
        ownership = new Ownership(server, directory, heartbeat, holdings, border, arrivals, commits, jobs, this::grid);
        Common.useIds(server.content.world(), jobs.directly().takeIds());
    }

    @Override
    public void start(String address) {
        // No source need ever come near these, and their owners may be the only ones to know of them.
        List<CellAddress> lasting = server.content
                .overlays()
                .cells(
                        layer -> server.content.configuration().rule(layer).persistent() ? Squares.ALL : Squares.NONE,
                        cell -> cell.isChanged() || cell.standing().count() > 0);
        Blob secret = new Founding(server).join(jobs.directly()).secret();
        tickets = new Tickets(secret);
        server.content.manifest().setAuthority(ownership);
        common.addStates(commits.outbox());
        heartbeat.begin(address, secret);
        lasting.forEach(cell -> heartbeat.want(grid().of(cell)));
        settings.shards.forEach(holdings::openNow);
    }

    @Override
    public boolean isSuspended() {
        return wasEvicted || isStopping || ownership.isSuspended();
    }

    @Override
    public void beginTick() {
        longestTick = Math.max(longestTick, server.lastTickSeconds());
        heartbeat.takeAnswer();
        jobs.takeResults();
        if (wasEvicted) {
            return;
        }
        common.renewIds();
        if (!isSuspended()) {
            holdings.advance();
            arrivals.deliver();
            border.advance();
        }
        for (int left = events.size(); left > 0; left--) {
            server.game.tell(events.remove());
        }
        if (!isSuspended()) {
            absentees.advance();
        }
        joins.advance();
    }

    @Override
    public Changes settle() {
        Changes tick = new Changes();
        if (wasEvicted) {
            turnover.dropAll(tick);
            joins.startOver();
            common.startOver();
            wasEvicted = false;
        } else {
            turnover.settle(tick, !isSuspended());
        }
        return tick;
    }

    @Override
    public void keep(Changes changes, boolean isCheckpoint) {
        common.addStates(commits.outbox());
        if (isCheckpoint) {
            commits.askFor();
        }
        // A batch must not name an avatar that it lacks, nor lack what a tree has taken from elsewhere.
        commits.endTick(handovers.hasShardsForAllTrees());
        if (!announcements.isEmpty() && !heartbeat.isDatabaseAway()) {
            List<Blob> messages = List.copyOf(announcements);
            long run = heartbeat.run();
            jobs.submit(
                    database -> {
                        database.announce(run, messages);
                        return true;
                    },
                    done -> {},
                    lostWithTheDatabase -> {});
        }
        announcements.clear();
        heartbeat.send();
    }

    @Override
    public boolean isBusy() {
        return commits.isBusy();
    }

    @Override
    public void stop() {
        if (heartbeat.run() == 0 || wasEvicted) {
            return;
        }
        if (directory.living().noneMatch(member -> member.run() != heartbeat.run())) {
            server.door.visitors().forEach(server.door::stop);
            absentees.endAll();
        }
        server.tells.run(this::forward);
        server.runSaveHooks();
        Changes tick = new Changes();
        turnover.giveAll(tick);
        isStopping = true;
        heartbeat.stopClaiming();
        while (!events.isEmpty()) {
            server.game.tell(events.remove());
        }
        server.tells.due().forEach(this::forward);
        server.tells.due().clear();
        double deadline = server.now() + LONGEST_STOP;
        for (keep(tick, true); !commits.isAllStored(); keep(tick, true)) {
            settings.sleep.accept(BETWEEN_LOOKS_AT_A_STOP);
            heartbeat.takeAnswer();
            jobs.takeResults();
            if (wasEvicted || server.now() > deadline) {
                throw new DatabaseException(
                        "the changes since the last checkpoint are lost, since "
                                + (wasEvicted ? "another server has taken this one's shards" : "the database is away"),
                        null);
            }
        }
        heartbeat.end();
    }

    @Override
    public void close() {
        heartbeats.close();
        jobs.close();
    }

    @Override
    public void findAvatar(Visitor visitor) {
        joins.find(visitor);
    }

    @Override
    public void admitGuest(Visitor visitor, Blob ticket) {
        guests.admit(visitor, ticket);
    }

    @Override
    public void hear(Visitor visitor, ToServer message) {
        if (message instanceof ToServer.Renew renew) {
            guests.renew(visitor, renew.ticket());
        } else if (message instanceof ToServer.Homeless) {
            guests.findAvatar(visitor);
        }
    }

    @Override
    public void serve(Visitor visitor) {
        guests.serve(visitor);
    }

    @Override
    public void closed(Visitor visitor) {
        guests.closed(visitor);
    }

    @Override
    public void gone(Visitor visitor) {
        guests.gone(visitor);
        joins.gone(visitor);
    }

    @Override
    public void broadcast(ToClient.Message message) {
        if (directory.living().count() > 1) {
            announcements.add(Codec.toBlob(message));
        }
    }

    @Override
    public void forward(Tells.Tell tell) {
        commits.outbox()
                .sent
                .add(Mail.of(
                        arrivals.shardInWorldFile(tell.entity()),
                        tell.entity(),
                        new Mail.Note(tell.name(), tell.content()),
                        settings.name));
    }

    @Override
    public int shardSize() {
        return grid().size();
    }

    @Override
    public List<ToClient.Held> shardsIn(ToServer.View view) {
        List<Squares> covered = view.areas()
                .map(area -> grid().covering(area.layer(), area.squares()))
                .distinct()
                .toList();
        return holdings.open().entrySet().stream()
                .filter(shard -> covered.stream().anyMatch(squares -> squares.contains(shard.getKey())))
                .map(shard -> new ToClient.Held(shard.getKey(), shard.getValue()))
                .toList();
    }

    @Override
    public List<ShardInfo> shards() {
        return directory.list();
    }

    @Override
    public void began(long run) {
        arrivals.setRun(run);
        heartbeats.directly().watch(run, arrivals::read, heartbeat::prompt);
    }

    @Override
    public void evicted() {
        Log.warn(
                "this server was silent for too long, and others have taken its shards: what it has changed since its last checkpoint is dropped");
        wasEvicted = true;
        jobs.dropResults();
        holdings.forgetGains();
        arrivals.setRun(0);
        commits.discard();
    }

    @Override
    public void beat(List<Database.Shard> changed, Map<String, LayerState> states) {
        changed.stream()
                .filter(shard -> shard.owner() == heartbeat.run())
                .forEach(shard -> holdings.gain(shard.key(), shard.fence()));
        if (!changed.isEmpty()) {
            server.content.manifest().noteAccessChanged();
            border.review(false);
        }
        common.follow(directory.living().filter(member -> member.run() != heartbeat.run()), states);
        turnover.plan(heartbeat.run());
        arrivals.read();
    }

    @Override
    public void failed(String reason) {
        server.fail(reason);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the rules would cost more than making the grid anew.
    private ShardGrid grid() {
        Configuration configuration = server.content.configuration();
        if (grid == null || grid.rules() != configuration.rules()) {
            grid = new ShardGrid(
                    configuration.config().shardSize(),
                    server.content.manifest().grid(),
                    configuration.rules());
        }
        return grid;
    }

    private Database.Status status() {
        double tickMs = longestTick * 1000;
        longestTick = 0;
        return new Database.Status(
                server.avatars.players().size(),
                tickMs,
                server.trees.anyAlways(),
                server.content.clock().now());
    }

    private void opened(CellKey shard, Content content) {
        turnover.opened(shard, content);
    }
}
