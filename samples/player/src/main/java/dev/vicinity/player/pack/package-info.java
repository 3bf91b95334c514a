/** Finds the files that a game needs, and packs them with a Java runtime. */
@NullMarked
package dev.vicinity.player.pack;

import org.jspecify.annotations.NullMarked;
