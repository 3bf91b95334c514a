/** How packets get from one process to another. A game with a network layer of its own implements {@link Transport}. */
@NullMarked
package dev.vicinity.network.transport;

import org.jspecify.annotations.NullMarked;
