package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.joml.Vector3dc;

/** Tells the kernel of one of several servers which cells are its own. */
final class Ownership implements Authority {
    private final Server server;
    private final Directory directory;
    private final Heartbeat heartbeat;
    private final Holdings holdings;
    private final Border border;
    private final Arrivals arrivals;
    private final Commits commits;
    private final Jobs jobs;
    private final Supplier<ShardGrid> grid;

    Ownership(
            Server server,
            Directory directory,
            Heartbeat heartbeat,
            Holdings holdings,
            Border border,
            Arrivals arrivals,
            Commits commits,
            Jobs jobs,
            Supplier<ShardGrid> grid) {
        this.server = server;
        this.directory = directory;
        this.heartbeat = heartbeat;
        this.holdings = holdings;
        this.border = border;
        this.arrivals = arrivals;
        this.commits = commits;
        this.jobs = jobs;
        this.grid = grid;
    }

    @Override
    public Access access(String layer, Place place) {
        CellKey shard = grid.get().of(layer, place.key());
        if (holdings.isOpen(shard)) {
            return Access.OPEN;
        }
        boolean isAwaited = directory.ownerOf(shard) == 0
                || holdings.isGaining(shard)
                || border.isAwaited(CellAddress.of(layer, place));
        return isAwaited ? Access.AWAITED : Access.ELSEWHERE;
    }

    @Override
    public void ask(String layer, Place place) {
        heartbeat.want(grid.get().of(layer, place.key()));
    }

    @Override
    public String whyClosed(String layer, Place place) {
        CellKey shard = grid.get().of(layer, place.key());
        String owner = directory.nameOfOwner(shard);
        return "it is in shard " + shard
                + (holdings.isGaining(shard)
                        ? ", which is being read from the database"
                        : owner == null
                                ? ", which no server has yet"
                                : ", which the server " + Values.describe(owner) + " owns");
    }

    @Override
    public boolean runsStoredGroups(String layer, Place place) {
        ask(layer, place);
        return access(layer, place) == Access.OPEN;
    }

    @Override
    public boolean mayHaveTakenFrom(String layer, Place place) {
        return !holdings.owns(CellAddress.of(layer, place));
    }

    @Override
    public double secondsUntilBorder(String layer, CellKey filedIn, Vector3dc from, Vector3dc velocity) {
        return grid.get().secondsUntilBorder(layer, filedIn, from, velocity);
    }

    @Override
    public boolean awaitsSolidsAround(String layer, Place place) {
        return border.awaitsAround(CellAddress.of(layer, place));
    }

    @Override
    public boolean isMovedElsewhere(LiveEntity entity) {
        return server.isAvatar(entity);
    }

    @Override
    public List<Long> holdersOf(String key) {
        storeMail("the key " + Values.describe(key));
        return jobs.call(database -> database.holdersOf(key));
    }

    /** Twice, since a batch that is under way keeps the next from being sent. */
    private void storeMail(String sought) {
        checkContact(sought);
        for (int round = 0; round < 2 && commits.hasMail(); round++) {
            commits.send();
            jobs.call(database -> true);
            checkContact(sought);
        }
    }

    @Override
    public boolean isElsewhere(long id) {
        try {
            checkChange(id);
            return false;
        } catch (IllegalStateException anothersOrUnknown) {
            return true;
        }
    }

    /** A shard with no owner is claimed and read on the spot, so that a lone server reaches all that it would with no database. */
    @Override
    public void checkChange(long id) {
        CellKey stored = arrivals.shardInWorldFile(id);
        if (stored != null && holdings.isOpen(stored)) {
            return;
        }
        storeMail("entity " + id);
        CellKey shard =
                jobs.call(database -> Optional.ofNullable(database.locate(id))).orElse(stored);
        if (shard == null) {
            return;
        }
        if (!holdings.isOpen(shard)) {
            checkContact("entity " + id);
            heartbeat.claimNow(shard);
            holdings.openNow(shard);
        }
        if (!holdings.isOpen(shard)) {
            String owner = directory.nameOfOwner(shard);
            throw new IllegalStateException("entity " + id + " is in shard " + shard + ", which "
                    + (owner == null
                            ? "another server is about to own"
                            : "the server " + Values.describe(owner) + " owns")
                    + ": use net.tell");
        }
        arrivals.readNow();
        // The database has yet to learn that it was destroyed here, or has left, and the world file's copy must not
        // count.
        CellKey found = server.content.world().has(id) ? null : arrivals.shardInWorldFile(id);
        if (found != null && !holdings.isOpen(found)) {
            throw new IllegalStateException(
                    "entity " + id + " is no longer in shard " + shard + ": it has been destroyed, or has left");
        }
    }

    @Override
    public void beforeReset(String call) {
        throw new IllegalStateException(
                "servers that share a database can have " + call + " only in the level's set-up");
    }

    @Override
    public void beforeProxiesChange() {
        beforeReset("a change to proxies");
    }

    @Override
    public boolean isSuspended() {
        return !heartbeat.holds() || commits.isStuck();
    }

    private void checkContact(String sought) {
        if (heartbeat.isDatabaseAway() || !heartbeat.holds()) {
            throw new IllegalStateException(sought + " is in none of this server's shards, and the database is away");
        }
    }
}
