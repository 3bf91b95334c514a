/** Disables the entities that are out of view. It knows nothing of streaming. */
@NullMarked
package dev.vicinity.internal.cull;

import org.jspecify.annotations.NullMarked;
