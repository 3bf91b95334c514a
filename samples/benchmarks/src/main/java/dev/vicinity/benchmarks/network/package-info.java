/** Probes of servers, their clients and their database, over real sockets. */
@NullMarked
package dev.vicinity.benchmarks.network;

import org.jspecify.annotations.NullMarked;
