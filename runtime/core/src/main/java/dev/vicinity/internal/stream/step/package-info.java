/** Runs the phases of a step. */
@NullMarked
package dev.vicinity.internal.stream.step;

import org.jspecify.annotations.NullMarked;
