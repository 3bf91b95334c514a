/** One of several servers that share a world through a database: its lease, its shards, and what crosses their borders. */
@NullMarked
package dev.vicinity.network.internal.cluster;

import org.jspecify.annotations.NullMarked;
