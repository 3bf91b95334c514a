/** Writes saves, and restores them. */
@NullMarked
package dev.vicinity.internal.stream.save;

import org.jspecify.annotations.NullMarked;
