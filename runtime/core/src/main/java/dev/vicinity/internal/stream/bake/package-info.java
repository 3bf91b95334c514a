/** Writes the store as a world file. */
@NullMarked
package dev.vicinity.internal.stream.bake;

import org.jspecify.annotations.NullMarked;
