package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.EntityRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The avatars that were put away here while their players were in play and not connected to this server. Each waits a while for its
 * player. Then that player has left, and the game is told so.
 */
final class Absentees {
    private static final double WAIT_SECONDS = 10;

    /** A player who is in play comes within so many seconds, so no other may take the name before. */
    private static final double USUAL_SECONDS = 2;

    /** {@code sender} is the server that it has come from, if that is known. */
    private static final class Absence {
        final @Nullable String sender;
        double seconds;

        Absence(@Nullable String sender) {
            this.sender = sender;
        }
    }

    private record NoConnection() implements Transport.Connection {
        @Override
        public void send(byte[] packet) {}

        @Override
        public long unsentBytes() {
            return 0;
        }

        @Override
        public void limitPackets(int bytes) {}

        @Override
        public void close() {}

        @Override
        public String address() {
            return "another server";
        }
    }

    private final Server server;
    private final Supplier<ShardGrid> grid;
    private final Consumer<ShardEvent> events;
    private final Map<Long, Absence> byAvatar = new LinkedHashMap<>();

    Absentees(Server server, Supplier<ShardGrid> grid, Consumer<ShardEvent> events) {
        this.grid = grid;
        this.server = server;
        this.events = events;
    }

    /** An avatar has been stored here. */
    void note(LogEntry avatar, @Nullable String sender) {
        TreeNotes.Seat seat = avatar.isTombstone() ? null : TreeNotes.of(avatar).seat();
        if (seat != null && seat.session() != 0) {
            byAvatar.put(avatar.rootId(), new Absence(sender));
        }
    }

    boolean has(long avatar) {
        return byAvatar.containsKey(avatar);
    }

    /** Puts a player's standing avatar away, for the player to claim again. */
    void putAway(Visitor player, LiveEntity avatar) {
        CellKey shard = grid.get()
                .at(avatar.worldTransform().x(), avatar.worldTransform().z());
        server.avatars.unseat(player);
        server.avatars.putAway(avatar);
        byAvatar.put(avatar.id, new Absence(null));
        events.accept(new ShardEvent(ShardEvent.Kind.HANDED_OVER, shard.toString(), new EntityRef(avatar.id), null));
    }

    /** Gives a visitor a stored avatar. */
    void seat(Visitor visitor, GroupFinder.Found stored) {
        Absence absence = byAvatar.remove(visitor.avatar());
        CellKey shard = grid.get().of(CellAddress.of(stored.cell()));
        LiveEntity avatar = server.avatars.stand(stored);
        server.avatars.seat(visitor, avatar);
        server.content.world().hooks.start(avatar);
        server.game.tell(new ShardEvent(
                ShardEvent.Kind.RECEIVED,
                shard.toString(),
                new EntityRef(avatar.id),
                absence == null ? null : absence.sender));
    }

    /** Counts ticks, since no player can come while the server stands still. */
    void advance() {
        for (long avatar : List.copyOf(byAvatar.keySet())) {
            Absence absence = byAvatar.get(avatar);
            if (absence != null) {
                absence.seconds += server.settings.tickSeconds();
                endAfter(avatar, WAIT_SECONDS);
            }
        }
    }

    /** A player is joining under an avatar's name. Returns false if its last player may yet come. */
    boolean makeWay(long avatar) {
        endAfter(avatar, USUAL_SECONDS);
        return !has(avatar);
    }

    void endAll() {
        List.copyOf(byAvatar.keySet()).forEach(avatar -> endAfter(avatar, 0));
    }

    private void endAfter(long avatar, double seconds) {
        Absence absence = byAvatar.get(avatar);
        if (absence == null || absence.seconds < seconds) {
            return;
        }
        GroupFinder.Found stored = server.avatars.stored(avatar);
        TreeNotes.Seat seat =
                stored == null ? null : TreeNotes.of(stored.group().entry()).seat();
        if (stored != null && seat != null && seat.session() != 0) {
            Visitor player = new Visitor(new NoConnection());
            player.greet(new ToServer.Hello("", seat.name(), "", new Blob(new byte[0])));
            player.identify(avatar, seat.session());
            seat(player, stored);
            server.door.drop(player, "the player did not follow the avatar to this server");
        }
        byAvatar.remove(avatar);
    }
}
