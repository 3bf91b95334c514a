/** Running the game's own code, and reporting to it. */
@NullMarked
package dev.vicinity.internal.callback;

import org.jspecify.annotations.NullMarked;
