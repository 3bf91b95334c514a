/** Showing a running level in a window. */
@NullMarked
package dev.vicinity.player.window;

import org.jspecify.annotations.NullMarked;
