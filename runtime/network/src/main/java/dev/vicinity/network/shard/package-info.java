/** What a game is told of the servers that share a world. */
@NullMarked
package dev.vicinity.network.shard;

import org.jspecify.annotations.NullMarked;
