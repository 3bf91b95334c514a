package dev.vicinity.network.internal.client;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.network.internal.mirror.Mirror;
import dev.vicinity.network.internal.wire.Edits;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a client connected to the servers that it needs, and looks for its avatar when no server has it. */
final class Links {
    /** After so many seconds of silence a server may have died, and the others are asked. */
    private static final double SUSPECT = 1.5;

    private static final double UNNEEDED = 3;
    private static final double RETRY = 0.5;
    private static final double RETRY_AFTER_REFUSAL = 5;
    private static final double BETWEEN_ASKINGS = 0.25;

    /** The trees of a server that has died stay so long, or until a second after its shards have come from others. */
    private static final double OUTLIVE = 15;

    private static final double OUTLIVE_SUCCESSION = 1;

    private final Transport transport;
    private final Mirror mirror;
    private final ShardCopies copies;
    private final Map<String, ServerLink> open = new LinkedHashMap<>();
    private final Map<ServerLink, Double> dead = new LinkedHashMap<>();
    private final Map<String, Double> retryAt = new HashMap<>();

    /** Those to ask when none is left. The next to try comes first. */
    private final Deque<String> others = new ArrayDeque<>();

    private double askedAt;

    /** The server at which a player who is joining is to begin again, and when. */
    private @Nullable HostAndPort again;

    private double againAt;

    Links(Transport transport, Mirror mirror, ShardCopies copies) {
        this.transport = transport;
        this.mirror = mirror;
        this.copies = copies;
    }

    List<ServerLink> all() {
        return List.copyOf(open.values());
    }

    void connect(HostAndPort server, ToServer.Hello hello, double now) {
        open.put(server.toString(), new ServerLink(transport, server, hello, now));
    }

    void connectSoon(HostAndPort server, double now) {
        again = server;
        againAt = now + RETRY;
    }

    void connectIfDue(ToServer.Hello hello, double now) {
        if (again != null && now >= againAt) {
            connect(again, hello, now);
            again = null;
        }
    }

    void hear(ServerLink link, ToClient.Servers servers) {
        link.needed = servers.needed();
        others.retainAll(servers.others());
        servers.others().stream().filter(address -> !others.contains(address)).forEach(others::add);
    }

    /** Returns false for a message that is not about trees. */
    boolean hearOfTrees(ServerLink link, ToClient message) {
        if (message instanceof ToClient.PatchTree patch) {
            putTree(link, Edits.apply(link.trees.get(patch.root()), patch.edits()));
        } else if (message instanceof ToClient.PutTree put) {
            putTree(link, put.entry());
        } else if (message instanceof ToClient.DropTree drop) {
            link.trees.remove(drop.root());
            mirror.dropTree(link, drop.root(), drop.why());
        } else {
            return false;
        }
        return true;
    }

    /** A server that was reached under another name goes by its own from now on. */
    void rename(ServerLink link, String address) {
        if (open.get(address) == null || open.get(address) == link) {
            open.values().remove(link);
            open.put(address, link);
        }
    }

    void lose(ServerLink link, double now, boolean wasRefused) {
        open.entrySet().removeIf(each -> {
            if (each.getValue() == link) {
                retryAt.put(each.getKey(), now + (wasRefused ? RETRY_AFTER_REFUSAL : RETRY));
            }
            return each.getValue() == link;
        });
        link.close();
        dead.put(link, now + OUTLIVE);
    }

    void closeAll(double now) {
        all().forEach(link -> lose(link, now, false));
        dead.replaceAll((link, until) -> now);
        retryAt.clear();
        again = null;
    }

    static boolean isAnswering(@Nullable ServerLink link, double now) {
        return link != null && link.isWelcome && now - link.heardAt < SUSPECT;
    }

    /** Among several servers. {@code hello} has the ticket. */
    void tend(@Nullable ServerLink home, ToServer.Hello hello, double now) {
        Set<String> needed = new LinkedHashSet<>();
        open.values().stream().filter(link -> isAnswering(link, now)).forEach(link -> needed.addAll(link.needed));
        boolean isHomeless = !isAnswering(home, now);
        for (Map.Entry<String, ServerLink> each : List.copyOf(open.entrySet())) {
            ServerLink link = each.getValue();
            link.neededAt = link == home || needed.contains(each.getKey()) || (isHomeless && isAnswering(link, now))
                    ? now
                    : link.neededAt;
            if (now - link.neededAt > UNNEEDED || now - link.heardAt > Protocol.SILENCE) {
                lose(link, now, false);
                if (isAnswering(link, now)) {
                    dead.put(link, now);
                }
            }
        }
        if (isHomeless && now - askedAt >= BETWEEN_ASKINGS) {
            askedAt = now;
            open.values().stream().filter(link -> link.isWelcome).forEach(link -> link.send(new ToServer.Homeless()));
            if (!others.isEmpty() && open.values().stream().allMatch(link -> now - link.heardAt >= SUSPECT)) {
                needed.add(others.getFirst());
                others.add(others.removeFirst());
            }
        }
        retryAt.values().removeIf(time -> time <= now);
        needed.stream()
                .filter(address -> !open.containsKey(address) && !retryAt.containsKey(address))
                .forEach(address -> connect(HostAndPort.parse(address), hello, now));
    }

    /** Takes away the trees of the servers that are gone, once others have had the time to claim them. */
    void buryDead(double now) {
        dead.replaceAll((link, until) -> copies.isSuperseded(link) ? Math.min(until, now + OUTLIVE_SUCCESSION) : until);
        dead.entrySet().removeIf(each -> {
            ServerLink link = each.getKey();
            if (each.getValue() <= now) {
                link.trees.keySet().forEach((long root) -> mirror.dropTree(link, root, ToClient.Departure.RELEASED));
                link.trees.clear();
            }
            return link.trees.isEmpty();
        });
    }

    private void putTree(ServerLink link, LogEntry entry) {
        long root = entry.rootId();
        if (entry.isTombstone() || root < Protocol.FIRST_SERVER_ID) {
            throw new DamagedDataException("a tree is empty, or has an id of the client's");
        }
        if (link.trees.put(root, entry) == null) {
            copies.noteArrival(link, entry);
            // What a lost connection has said of it must not count again once this one drops it.
            dead.keySet().stream()
                    .filter(lost -> lost.trees.remove(root) != null)
                    .forEach(lost -> mirror.dropTree(lost, root, ToClient.Departure.RELEASED));
        }
        mirror.putTree(link, entry);
    }
}
