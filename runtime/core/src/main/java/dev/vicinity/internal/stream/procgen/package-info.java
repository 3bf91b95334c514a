/** Makes the cells of generated layers, and forgets those that stayed as they were made. */
@NullMarked
package dev.vicinity.internal.stream.procgen;

import org.jspecify.annotations.NullMarked;
