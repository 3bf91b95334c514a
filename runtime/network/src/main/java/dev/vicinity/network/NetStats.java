package dev.vicinity.network;

/**
 * What a server or a client has done since it started.
 *
 * @param connections of a server, its players and those of other servers who look in; of a client, its servers
 * @param suspended whether a server has stopped its game, since it cannot tell that its shards are still its own
 * @param checkpointing whether a server's checkpoint is being written
 */
public record NetStats(int connections, long bytesSent, long bytesReceived, boolean suspended, boolean checkpointing) {}
