package dev.vicinity.network.internal.wire;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import java.util.List;

/** What a server sends. One packet holds all of one tick. */
public sealed interface ToClient {
    /** Their places are their numbers on the wire. The first must stay as it is in every version. */
    List<Class<? extends ToClient>> KINDS = List.of(
            Bye.class,
            Ended.class,
            Redirect.class,
            Welcome.class,
            Shape.class,
            Tick.class,
            Whole.class,
            Put.class,
            Patch.class,
            Drop.class,
            Distant.class,
            Forget.class,
            PutTree.class,
            PatchTree.class,
            DropTree.class,
            Synced.class,
            Yield.class,
            Home.class,
            Placed.class,
            Away.class,
            Message.class,
            Servers.class,
            Ticket.class,
            Part.class,
            Stamps.class);

    /** Why a group or a tree is no longer where it was. */
    enum Departure {
        DESTROYED,
        RELEASED,
        /** Another server is about to tell of it. */
        HANDED_OVER
    }

    /** This connection ends. */
    record Bye(String reason) implements ToClient {}

    /** The player's time on all servers has ended. */
    record Ended(String reason) implements ToClient {}

    /** The player's avatar is at another server. */
    record Redirect(String address) implements ToClient {}

    /** {@code shardSize} is 0 for a server that is alone. {@code address} is the one by which the others name it. */
    record Welcome(double tickSeconds, int shardSize, String address) implements ToClient {}

    record Shape(Lattice grid, List<WorldShape.OfLayer> layers) implements ToClient {}

    /** {@code said} is the number of the last of the client's messages that has been heard. */
    record Tick(long number, double clock, long said) implements ToClient {}

    /** All that a cell holds over the world file. If it is {@code near}, each change follows. */
    record Whole(CellAddress cell, boolean near, boolean generated, List<LogEntry> entries) implements ToClient {}

    record Put(CellAddress cell, LogEntry entry) implements ToClient {}

    record Patch(CellAddress cell, long root, Blob edits) implements ToClient {}

    record Drop(CellAddress cell, long root, Departure why) implements ToClient {}

    /** A cell is no longer near. */
    record Distant(CellAddress cell) implements ToClient {}

    record Forget(CellAddress cell) implements ToClient {}

    record PutTree(LogEntry entry) implements ToClient {}

    record PatchTree(long root, Blob edits) implements ToClient {}

    record DropTree(long root, Departure why) implements ToClient {}

    /** In these shards, every near cell of a view has been sent that differs from the world file. */
    record Synced(long view, List<Held> shards) implements ToClient {}

    record Held(CellKey shard, long fence) {}

    /** What the server has said of a shard no longer holds: it has lost the shard, or is about to send it anew. */
    record Yield(CellKey shard) implements ToClient {}

    /** This server has the avatar. If it is {@code placed}, the server has moved it since the client last did. */
    record Home(long avatar, long stay, long epoch, long said, boolean placed) implements ToClient {}

    /** The avatar is where its tree says. */
    record Placed(long epoch) implements ToClient {}

    /** This server no longer has the avatar. */
    record Away() implements ToClient {}

    record Message(String name, Table content) implements ToClient {}

    /** The addresses that the client should be connected to, and some to ask if this server goes. */
    record Servers(List<String> needed, List<String> others) implements ToClient {}

    record Ticket(Blob ticket) implements ToClient {}

    /** What captured spatials share. */
    record Part(String name, Blob content) implements ToClient {}

    /** Stamps that have come or changed, and the ids of those that have gone. If it is {@code whole}, that is all that differs from the world file. */
    record Stamps(boolean whole, Blob stamps, List<String> removed) implements ToClient {}
}
