/** Merging exports in git: the driver, and setting it up. */
@NullMarked
package dev.vicinity.player.git;

import org.jspecify.annotations.NullMarked;
