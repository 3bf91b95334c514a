/** Keeping a single server's world in a save. */
@NullMarked
package dev.vicinity.network.internal.save;

import org.jspecify.annotations.NullMarked;
