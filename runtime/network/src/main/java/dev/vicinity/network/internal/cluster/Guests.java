package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.peer.Allowance;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells each client which servers it needs, lets it into them by a ticket, and gives it its avatar back where that has gone. */
final class Guests {
    /** A ticket lasts so many seconds, and is renewed after a quarter of them. */
    private static final double TICKET_SECONDS = 120;

    private static final double BETWEEN_REVIEWS = 0.25;

    /** One client has at most so many shards claimed for one of its areas, and is given so many servers to ask if its own goes. */
    private static final int MOST_SHARDS_OF_AN_AREA = 256;

    private static final int MOST_OTHERS = 8;
    private static final int GUESTS_FOR_A_PLAYER = 4;

    /** For so many seconds a client may not know yet that its avatar has come here, and so close the connection as unneeded. */
    private static final double UNAWARE_SECONDS = 1.5;

    private static final class State {
        final Allowance claims = new Allowance(Protocol.SHARDS_A_SECOND, Protocol.SHARDS_AT_ONCE);
        double expires = Double.POSITIVE_INFINITY;
        double issuedAt = Double.NEGATIVE_INFINITY;
        double reviewAt;
        long reviewedView;
        double unawareFor;
        double askedAt = Double.NEGATIVE_INFINITY;
        ToClient.@Nullable Servers sent;

        /** Where its avatar has gone, while that is not here. */
        @Nullable
        CellKey avatarShard;
    }

    private final Server server;
    private final Jobs jobs;
    private final Heartbeat heartbeat;
    private final Directory directory;
    private final Supplier<ShardGrid> grid;
    private final Supplier<Tickets> tickets;
    private final Absentees absentees;
    private final Map<Visitor, State> states = new HashMap<>();

    Guests(
            Server server,
            Jobs jobs,
            Heartbeat heartbeat,
            Directory directory,
            Absentees absentees,
            Supplier<ShardGrid> grid,
            Supplier<Tickets> tickets) {
        this.server = server;
        this.jobs = jobs;
        this.heartbeat = heartbeat;
        this.directory = directory;
        this.grid = grid;
        this.tickets = tickets;
        this.absentees = absentees;
    }

    void admit(Visitor visitor, Blob bytes) {
        Tickets.Ticket ticket = tickets.get().check(visitor, bytes, worldTime());
        if (server.door.visitors().stream()
                        .filter(other -> other.stage() == Visitor.Stage.GUEST)
                        .count()
                >= (long) GUESTS_FOR_A_PLAYER * server.settings.mostPlayers()) {
            throw new InputException("the server has too many guests");
        }
        visitor.identify(ticket.avatar(), ticket.session());
        state(visitor).expires = ticket.expires();
        server.door.admitGuest(visitor);
        if (absentees.has(visitor.avatar()) && !server.backing.isSuspended()) {
            reclaim(visitor);
        }
    }

    void renew(Visitor visitor, Blob bytes) {
        Tickets.Ticket ticket = tickets.get().check(visitor, bytes, worldTime());
        if (ticket.session() != visitor.session()) {
            throw new InputException("its ticket is another's");
        }
        state(visitor).expires = ticket.expires();
    }

    void closed(Visitor visitor) {
        LiveEntity avatar =
                visitor.stage() == Visitor.Stage.HOME ? server.content.world().built(visitor.avatar()) : null;
        if (avatar != null && state(visitor).unawareFor > 0) {
            absentees.putAway(visitor, avatar);
        }
    }

    void gone(Visitor visitor) {
        states.remove(visitor);
    }

    /** The guest whose avatar has that seat; null if it is not connected. */
    @Nullable
    Visitor awaiting(TreeNotes.Seat seat) {
        return server.door.visitors().stream()
                .filter(visitor -> visitor.stage() == Visitor.Stage.GUEST && visitor.session() == seat.session())
                .findFirst()
                .orElse(null);
    }

    /** A guest's avatar has come here. */
    void seat(Visitor guest, LiveEntity avatar) {
        server.avatars.seat(guest, avatar);
        state(guest).unawareFor = UNAWARE_SECONDS;
    }

    /** A tree has left for a shard. Returns whether it is an avatar, whose player is a guest from now on. */
    boolean noteLeft(long root, CellKey shard) {
        Visitor player = server.avatars.playerOf(root);
        if (player != null) {
            // An avatar may leave in the very tick in which its player has joined.
            renewTicket(player);
            server.avatars.unseat(player);
            state(player).avatarShard = shard;
            state(player).reviewAt = 0;
            state(player).askedAt = server.now();
        }
        return player != null;
    }

    /** A client knows of no server that has its avatar. */
    void findAvatar(Visitor visitor) {
        State state = state(visitor);
        if (visitor.stage() == Visitor.Stage.HOME) {
            server.avatars.greetAgain(visitor);
        } else if (server.now() - state.askedAt >= BETWEEN_REVIEWS / 2) {
            state.askedAt = server.now();
            if (!reclaim(visitor) && !heartbeat.isDatabaseAway()) {
                jobs.submit(
                        database -> Optional.ofNullable(database.locate(visitor.avatar())),
                        shard -> shard.ifPresent(found -> state.avatarShard = found),
                        askedAgain -> {});
            }
        }
    }

    void serve(Visitor visitor) {
        State state = state(visitor);
        boolean isHome = visitor.stage() == Visitor.Stage.HOME;
        state.unawareFor -= server.settings.tickSeconds();
        if (isHome) {
            renewTicket(visitor);
        } else if (worldTime() > state.expires) {
            server.door.drop(visitor, "its ticket has run out");
            return;
        }
        if (server.now() >= state.reviewAt
                || state.reviewedView != visitor.view().number()) {
            state.reviewAt = server.now() + BETWEEN_REVIEWS;
            state.reviewedView = visitor.view().number();
            state.avatarShard =
                    isHome || server.now() - state.askedAt > Database.LEASE_SECONDS ? null : state.avatarShard;
            ToClient.Servers servers = servers(visitor, state, isHome);
            if (!servers.equals(state.sent)) {
                state.sent = servers;
                visitor.send(servers);
            }
        }
    }

    /** Returns whether the avatar is here. It is the guest's again unless that session has ended. */
    private boolean reclaim(Visitor guest) {
        GroupFinder.Found stored = server.avatars.stored(guest.avatar());
        TreeNotes.Seat seat = stored == null
                ? server.trees.seatOf(guest.avatar())
                : TreeNotes.of(stored.group().entry()).seat();
        if (stored != null && seat != null && seat.session() == guest.session()) {
            absentees.seat(guest, stored);
        } else if (seat != null) {
            server.door.close(
                    guest, new ToClient.Ended("the connection to the server that had this player's avatar was lost"));
        }
        return seat != null;
    }

    private ToClient.Servers servers(Visitor visitor, State state, boolean isHome) {
        Set<CellKey> shards = new LinkedHashSet<>();
        visitor.eyes().forEach(eye -> shards.addAll(grid.get().around(eye.x(), eye.z(), eye.unload())));
        for (Squares covered : visitor.view().near().stream()
                .map(area -> grid.get().covering(area.layer(), area.squares()))
                .distinct()
                .toList()) {
            if (shards.size() > Protocol.SHARDS_IN_VIEW) {
                break;
            }
            if (covered.count() <= MOST_SHARDS_OF_AN_AREA) {
                covered.forEach(shards::add);
            } else {
                directory.shards().stream()
                        .map(Database.Shard::key)
                        .filter(covered::contains)
                        .forEach(shards::add);
            }
        }
        shards.removeIf(shard -> !grid.get().isOnMap(shard));
        if (isHome) {
            for (CellKey shard : shards) {
                if (state.claims.isOpen(server.now()) && heartbeat.want(shard)) {
                    state.claims.spend(1);
                }
            }
        }
        if (state.avatarShard != null) {
            shards.add(state.avatarShard);
        }
        Set<Long> owners = shards.stream().map(directory::ownerOf).collect(Collectors.toSet());
        return new ToClient.Servers(
                directory
                        .living()
                        .filter(member ->
                                owners.contains(member.run()) || member.status().hasAlwaysRelevant())
                        .map(Database.Member::address)
                        .toList(),
                directory
                        .living()
                        .sorted(Comparator.comparingLong(member -> HashCommon.mix(member.run() ^ visitor.session())))
                        .limit(MOST_OTHERS)
                        .map(Database.Member::address)
                        .toList());
    }

    private void renewTicket(Visitor player) {
        State state = state(player);
        if (worldTime() - state.issuedAt >= TICKET_SECONDS / 4) {
            state.issuedAt = worldTime();
            state.expires = worldTime() + TICKET_SECONDS;
            player.send(new ToClient.Ticket(tickets.get().issue(player, state.expires)));
        }
    }

    private State state(Visitor visitor) {
        return states.computeIfAbsent(visitor, unused -> new State());
    }

    private double worldTime() {
        return server.content.clock().now();
    }
}
