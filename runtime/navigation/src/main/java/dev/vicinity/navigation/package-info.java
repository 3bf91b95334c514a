/** Finding the way: a streamed navigation mesh, and agents that walk on it. */
@NullMarked
package dev.vicinity.navigation;

import org.jspecify.annotations.NullMarked;
