package dev.vicinity.network.internal.client;

import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A client's stay at the server that has its avatar: the moves and the messages that it sends there. */
final class Stay {
    /** So many messages may wait for a server. */
    private static final int MOST_UNHEARD = 100_000;

    /** A client that joins waits at most so many seconds for the other servers in its view, which is as long as a takeover takes. */
    private static final double LONGEST_WAIT = 10;

    private record Said(long number, String name, Table content) {}

    /** Those that no server has said that it has heard. The next one to have the avatar is sent them again. */
    private final Deque<Said> unheard = new ArrayDeque<>();

    private final Deque<Said> unsent = new ArrayDeque<>();
    private long said;

    private @Nullable ServerLink home;
    private long stay;
    private long epoch;
    private double syncedAt = Double.POSITIVE_INFINITY;
    private @Nullable Transform sentPlace;
    private double movedAt = Double.NEGATIVE_INFINITY;

    /** Null while no server is known to have the avatar. */
    @Nullable
    ServerLink home() {
        return home;
    }

    void begin(ServerLink link, ToClient.Home greeting) {
        if (link != home || greeting.stay() != stay) {
            while (!unheard.isEmpty()) {
                unsent.addFirst(unheard.removeLast());
            }
            unsent.removeIf(message -> message.number <= greeting.said());
        }
        home = link;
        stay = greeting.stay();
        placed(greeting.epoch());
    }

    /** Whether the first view has come from the avatar's server, and from the others too or not in time. */
    boolean hasView(boolean fromAll, double now) {
        if (home == null || !home.isSynced) {
            return false;
        }
        syncedAt = Math.min(syncedAt, now);
        return fromAll || now - syncedAt > LONGEST_WAIT;
    }

    void placed(long newEpoch) {
        epoch = newEpoch;
        sentPlace = null;
    }

    void heard(long number) {
        while (!unheard.isEmpty() && unheard.getFirst().number <= number) {
            unheard.removeFirst();
        }
    }

    void leave(ServerLink link) {
        home = home == link ? null : home;
    }

    void end() {
        syncedAt = Double.POSITIVE_INFINITY;
        home = null;
        unheard.clear();
        unsent.clear();
    }

    void say(String name, Table content) {
        if (unheard.size() + unsent.size() >= MOST_UNHEARD) {
            throw new IllegalStateException(MOST_UNHEARD + " messages wait for the server already");
        }
        unsent.add(new Said(++said, name, content));
    }

    /** The avatar's place is null if it cannot be moved now. That goes at most once in so many seconds, and before any message. */
    void send(long avatar, @Nullable Transform place, double now, double pause, UnaryOperator<Table> handles) {
        if (home == null) {
            return;
        }
        if (place != null && !place.equals(sentPlace) && (now - movedAt >= pause || !unsent.isEmpty())) {
            movedAt = now;
            sentPlace = place;
            home.send(new ToServer.Move(avatar, epoch, place.withScale(1, 1, 1)));
        }
        while (!unsent.isEmpty()) {
            Said message = unsent.remove();
            unheard.add(message);
            home.send(new ToServer.Say(stay, message.number, message.name, handles.apply(message.content)));
        }
    }
}
