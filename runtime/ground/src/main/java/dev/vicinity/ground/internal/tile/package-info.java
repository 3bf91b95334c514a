/** The tiles of a landscape: which are wanted, building them on a worker, and standing them. Frame thread only. */
@NullMarked
package dev.vicinity.ground.internal.tile;

import org.jspecify.annotations.NullMarked;
