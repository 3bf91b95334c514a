/** The {@code vicinity} command. */
@NullMarked
package dev.vicinity.player;

import org.jspecify.annotations.NullMarked;
