package dev.vicinity.network.shard;

import dev.vicinity.record.EntityRef;
import org.jspecify.annotations.Nullable;

/**
 * Something has come to this server, or left it.
 *
 * @param shard the shard that was gained or lost, or that the entity has entered
 * @param entity the root that was handed over or received; null for a shard
 * @param server the other server, if it is known
 */
public record ShardEvent(
        Kind kind,
        String shard,
        @Nullable EntityRef entity,
        @Nullable String server) {
    /** What has happened. */
    public enum Kind {
        /** This server now owns the shard, and has its content. */
        SHARD_GAINED,
        /** It has given the shard away, or another server has taken it. */
        SHARD_LOST,
        /** A group or a replicated entity has left for another server's shard. */
        HANDED_OVER,
        /** One has come from another server. */
        RECEIVED
    }
}
