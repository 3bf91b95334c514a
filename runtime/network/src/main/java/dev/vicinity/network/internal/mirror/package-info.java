/** Making a client's cells and entities what the servers have said that they are. */
@NullMarked
package dev.vicinity.network.internal.mirror;

import org.jspecify.annotations.NullMarked;
