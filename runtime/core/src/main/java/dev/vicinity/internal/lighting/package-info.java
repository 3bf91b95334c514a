/** Chooses which of the standing lights shine. */
@NullMarked
package dev.vicinity.internal.lighting;

import org.jspecify.annotations.NullMarked;
