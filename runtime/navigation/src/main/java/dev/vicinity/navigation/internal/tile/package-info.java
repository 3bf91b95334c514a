/** What a tile of the mesh is, where it lies, and its bytes in a world file. */
@NullMarked
package dev.vicinity.navigation.internal.tile;

import org.jspecify.annotations.NullMarked;
