/** A packed game, as its player starts it. */
@NullMarked
package dev.vicinity.player.game;

import org.jspecify.annotations.NullMarked;
