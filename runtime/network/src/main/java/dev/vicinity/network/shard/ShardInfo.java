package dev.vicinity.network.shard;

import org.jspecify.annotations.Nullable;

/**
 * One shard, as the database last had it.
 *
 * @param key its indices, as in {@code "1:0"}
 * @param owner the name of its server; null while it has none
 * @param fence a number that rises with each new owner
 */
public record ShardInfo(String key, @Nullable String owner, long fence) {}
