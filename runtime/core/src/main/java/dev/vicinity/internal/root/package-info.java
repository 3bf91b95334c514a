/** The root node of a world: what it takes from the game, and how the controls under it are run. */
@NullMarked
package dev.vicinity.internal.root;

import org.jspecify.annotations.NullMarked;
