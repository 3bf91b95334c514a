/** Making a tile's polygons from the terrain and the obstacles over it, with Recast. */
@NullMarked
package dev.vicinity.navigation.internal.make;

import org.jspecify.annotations.NullMarked;
