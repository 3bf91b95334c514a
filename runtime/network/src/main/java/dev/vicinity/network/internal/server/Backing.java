package dev.vicinity.network.internal.server;

import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.shard.ShardInfo;
import java.util.List;

/** What keeps a server's world, and says which part of it is that server's: a save for all of it, or a database for some shards. */
public interface Backing {
    /** Puts what is kept in place of what the level's set-up has made. It waits. */
    void start(String address);

    default void beginTick() {}

    /** Whether the server cannot tell that its shards are still its own, and so must change nothing. */
    default boolean isSuspended() {
        return false;
    }

    /** Publishes the tick's changes, once what has crossed into another's shard has been handed over. */
    Changes settle();

    /** Takes the tick's changes, once the clients have. */
    void keep(Changes changes, boolean isCheckpoint);

    /** Whether a checkpoint is under way, so that the next must wait. */
    boolean isBusy();

    /** Keeps all that is left, and waits for that. */
    void stop();

    /** Ends its threads, and keeps nothing more. */
    void close();

    /** Looks for the avatar of a player who is joining, and has the {@link Door} admit or send on the player. It is called in each tick until then. */
    void findAvatar(Visitor visitor);

    /** Takes a connection by the ticket of another server, or throws an {@link InputException}. */
    void admitGuest(Visitor visitor, Blob ticket);

    /** For the messages that only make sense among several servers. */
    default void hear(Visitor visitor, ToServer message) {}

    /** In each tick, for each visitor who is welcome, before it is sent the tick. */
    default void serve(Visitor visitor) {}

    /** A connection has closed with no word from its client, and is about to be gone. */
    default void closed(Visitor visitor) {}

    default void gone(Visitor visitor) {}

    /** Sends a message to the players of the other servers. */
    default void broadcast(ToClient.Message message) {}

    /** For an entity that is not here. */
    default void forward(Tells.Tell tell) {}

    /** 0 if there are no shards. */
    int shardSize();

    /** The shards of this server that a view overlaps. */
    List<ToClient.Held> shardsIn(ToServer.View view);

    List<ShardInfo> shards();
}
