package dev.vicinity.network.internal.server;

import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.Table;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The game's handlers on a server. None throws. */
public interface Game {
    /** The id of a player's avatar, or why the player may not join. */
    record Answer(long avatar, String refusal) {}

    /** The visitor's avatar, if it has one, exists for the length of the call. */
    Answer admit(Visitor visitor);

    void left(Visitor visitor, String reason);

    /** Where an avatar is to be that its client has moved; null to refuse that. */
    @Nullable
    Vector3dc allowMove(Visitor visitor, Vector3dc to);

    void hear(Visitor visitor, String name, Table content);

    void tell(ShardEvent event);
}
