/** Starting a level, running it with no window, and starting it again when a script is saved. */
@NullMarked
package dev.vicinity.player.level;

import org.jspecify.annotations.NullMarked;
