package dev.vicinity.network.shard;

/**
 * One server of a shared world, as of its last heartbeat.
 *
 * @param tickMs its longest tick since the heartbeat before
 * @param alive false if its lease has run out, and no other server has taken its shards yet
 */
public record ServerInfo(String name, String address, int players, double tickMs, boolean alive) {}
