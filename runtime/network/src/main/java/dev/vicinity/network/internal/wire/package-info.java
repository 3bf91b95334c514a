/** The messages between a client and a server, their bytes and their limits. */
@NullMarked
package dev.vicinity.network.internal.wire;

import org.jspecify.annotations.NullMarked;
