/** The map of cells, and the regions held from it. */
@NullMarked
package dev.vicinity.inspector.internal.map;

import org.jspecify.annotations.NullMarked;
