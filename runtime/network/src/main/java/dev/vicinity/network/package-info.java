/** One world for many players: see {@link dev.vicinity.network.Network}. */
@NullMarked
package dev.vicinity.network;

import org.jspecify.annotations.NullMarked;
