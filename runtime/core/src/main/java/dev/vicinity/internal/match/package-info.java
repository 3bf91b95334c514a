/** Finds which entities of two worlds are the same ones, in a heap that does not grow with the worlds. */
@NullMarked
package dev.vicinity.internal.match;

import org.jspecify.annotations.NullMarked;
