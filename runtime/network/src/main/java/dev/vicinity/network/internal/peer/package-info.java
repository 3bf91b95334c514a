/** A server's connections, and what each is sent of the cells and the trees. */
@NullMarked
package dev.vicinity.network.internal.peer;

import org.jspecify.annotations.NullMarked;
