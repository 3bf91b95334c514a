package dev.vicinity.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/** A player, as a server sees one. A player who goes to another server is another peer there. */
public final class Peer {
    private final Vicinity world;
    private final Server server;
    private final Visitor visitor;

    Peer(Vicinity world, Server server, Visitor visitor) {
        this.world = world;
        this.server = server;
        this.visitor = visitor;
    }

    /** As the client gave it. Only the token can show that it is true. */
    public String name() {
        return visitor.name();
    }

    /** Empty if the client gave none. */
    public String token() {
        return visitor.token();
    }

    /** Where the connection comes from. */
    public String address() {
        return visitor.address();
    }

    /** While the player is joining, the avatar from the last time; null if there is none. */
    public @Nullable Entity avatar() {
        return visitor.avatar() == 0 ? null : world.entities().byId(visitor.avatar());
    }

    /** Sends a message at the end of the frame, after that frame's changes. One to a player who has gone is dropped. */
    public void send(String name, Table content) {
        Protocol.checkMessage(name, content);
        server.content.world().holder.check();
        if (visitor.stage() != Visitor.Stage.GONE) {
            visitor.send(new ToClient.Message(name, content));
        }
    }

    /** Ends the connection at the end of the frame, and tells the client why. */
    public void kick(String reason) {
        server.content.world().holder.check();
        server.kick(visitor, requireNonNull(reason, "reason"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Peer peer && peer.visitor == visitor;
    }

    @Override
    public int hashCode() {
        return visitor.hashCode();
    }

    @Override
    public String toString() {
        return "peer " + Values.describe(name());
    }
}
