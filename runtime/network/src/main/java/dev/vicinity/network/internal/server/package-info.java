/** A server's tick: admitting players, their avatars and their requests. A {@link Backing} keeps its world. */
@NullMarked
package dev.vicinity.network.internal.server;

import org.jspecify.annotations.NullMarked;
