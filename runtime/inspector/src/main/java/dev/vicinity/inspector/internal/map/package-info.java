/** The map of cells, the regions held from it, and the cell borders in the 3D view. */
@NullMarked
package dev.vicinity.inspector.internal.map;

import org.jspecify.annotations.NullMarked;
