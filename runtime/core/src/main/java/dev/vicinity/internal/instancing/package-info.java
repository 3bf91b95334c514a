/** Draws many copies of a model in one call, and the rows of several cells in the same call. */
@NullMarked
package dev.vicinity.internal.instancing;

import org.jspecify.annotations.NullMarked;
