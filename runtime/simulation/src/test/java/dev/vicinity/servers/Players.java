package dev.vicinity.servers;

import dev.vicinity.Entity;
import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.Peer;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3d;

/** What the players do, and the checks of their comings and goings. */
final class Players {
    /** A player is in play within so many seconds of the last mishap: ten for a takeover, and two to follow. */
    private static final double FOLLOWS_WITHIN = 12;

    private static final class Session {
        final ClientMachine client;
        final Set<String> unheard = new LinkedHashSet<>();
        Deed join;
        boolean mayBeLost;
        Vector3d target;
        double speed;
        double servedAt;

        Session(ClientMachine client) {
            this.client = client;
            servedAt = client.began;
        }
    }

    boolean isOn = true;
    private final Game game;
    private final Rig rig;
    private final List<String> names;
    private final Map<String, Session> sessions = new LinkedHashMap<>();
    private final Map<String, Double> mayJoinAt = new HashMap<>();

    /** The avatars that each server's game has been told are there. */
    private final Map<ServerMachine, Set<Long>> told = new HashMap<>();

    Players(Game game) {
        this.game = game;
        rig = game.rig;
        names = List.of("ann", "bob", "'; drop table").subList(0, rig.random.nextInt(1, 4));
    }

    void play() {
        for (String name : names) {
            Session session = sessions.get(name);
            List<ServerMachine> servers = rig.servers();
            if (session != null) {
                play(session);
            } else if (!servers.isEmpty() && rig.now() >= mayJoinAt.getOrDefault(name, 0.0) && rig.oneIn(10)) {
                ServerMachine first = rig.pick(servers);
                sessions.put(name, new Session(rig.join(name, first)));
            }
        }
    }

    /** Has a connection of some player's cut, which may end that player's time. */
    void cut() {
        for (Session session : sessions.values()) {
            if (!session.client.host.ends().isEmpty() && rig.oneIn(2)) {
                MemoryNetwork.End end = rig.pick(session.client.host.ends());
                rig.log(session.client + " is cut from " + end.address());
                end.cut();
                session.mayBeLost = true;
            }
        }
    }

    /** A client only knows of the servers that it has been told of, and does not wait for them for ever. */
    void excuseAll() {
        sessions.values().forEach(session -> session.mayBeLost = true);
    }

    void joined(Peer peer, Entity avatar, Deed deed) {
        game.count("joins");
        Session session = sessions.get(peer.name());
        if (session != null) {
            rig.check(
                    session.join == null || !session.client.isReady || game.mishaps.isRecent(FOLLOWS_WITHIN * 3),
                    "onJoin runs once for a player",
                    peer);
            session.join = deed;
        }
        rig.check(told(deed.server).add(avatar.id()), "a player who is there does not join", peer);
    }

    void left(Peer peer, ServerMachine server) {
        rig.log(peer + " has left " + server);
        told(server).remove(peer.avatar().id());
    }

    void heard(String cause) {
        sessions.values().forEach(session -> session.unheard.remove(cause));
    }

    void hear(ShardEvent event, ServerMachine server) {
        game.count(event.kind().toString());
        if (event.entity() != null && game.model.things.get(event.entity().id()).player != null) {
            long id = event.entity().id();
            var unused = event.kind() == ShardEvent.Kind.RECEIVED
                    ? told(server).add(id)
                    : told(server).remove(id);
        }
    }

    /** Once nothing has happened for a while. */
    void checkSettled() {
        for (ServerMachine server : rig.servers()) {
            Set<Long> there = server.network.peers().stream()
                    .map(peer -> peer.avatar().id())
                    .collect(Collectors.toSet());
            rig.check(
                    there.equals(told(server)),
                    "a server's game is told who comes and goes",
                    server + " has " + there + ", not " + told(server));
            server.players()
                    .forEach(name -> rig.check(sessions.containsKey(name), "one who has left is no peer", name));
        }
        sessions.values()
                .forEach(session -> rig.check(session.unheard.isEmpty(), "each message is heard", session.unheard));
    }

    boolean areAllIn() {
        return sessions.size() == names.size() && sessions.values().stream().allMatch(this::isServed);
    }

    private Set<Long> told(ServerMachine server) {
        return told.computeIfAbsent(server, unused -> new HashSet<>());
    }

    private boolean isServed(Session session) {
        return session.client.isReady
                && rig.servers().stream()
                        .anyMatch(server ->
                                server.isSimulating() && server.players().contains(session.client.name));
    }

    private void play(Session session) {
        ClientMachine client = session.client;
        session.mayBeLost |= session.join != null && session.join.fate == Deed.Fate.DOUBTFUL;
        session.servedAt = isServed(session) ? rig.now() : session.servedAt;
        rig.check(
                rig.now() - session.servedAt < FOLLOWS_WITHIN
                        || game.mishaps.isRecent(FOLLOWS_WITHIN)
                        || session.mayBeLost,
                "a client follows its avatar",
                client);
        if (client.loss != null) {
            boolean wasJoining = !client.isReady && game.mishaps.isRecent(rig.now() - client.began + FOLLOWS_WITHIN);
            rig.check(session.mayBeLost || wasJoining, "no player is lost without cause", client + ": " + client.loss);
            game.count("lost players");
            end(session);
        } else if (isOn && client.isReady) {
            move(session);
        }
    }

    private void move(Session session) {
        ClientMachine client = session.client;
        Entity avatar = client.avatar();
        if (avatar == null) {
            rig.check(false, "a client keeps its avatar", client);
        } else if (rig.oneIn(400)) {
            end(session);
        } else if (rig.oneIn(25)) {
            String cause = game.newTag("said");
            session.unheard.add(cause);
            client.network.send(Level.SAY, Table.of("cause", cause));
        } else if (avatar.parent() == null && rig.oneIn(150)) {
            avatar.setPosition(Level.anywhere(rig.random));
            rig.log(client + " teleports to " + avatar.position());
        } else if (avatar.parent() == null
                && (session.target == null || client.stepToward(session.target, session.speed))) {
            session.target = Level.anywhere(rig.random);
            session.speed = rig.random.nextDouble(3, 30);
        }
    }

    private void end(Session session) {
        if (session.client.loss == null && rig.oneIn(3)) {
            session.client.kill();
        } else {
            session.client.leave();
        }
        sessions.remove(session.client.name);
        mayJoinAt.put(session.client.name, rig.now() + 1.5);
    }
}
