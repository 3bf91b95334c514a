/** Puts the knobs, the map, the plots and the notices together in a window. */
@NullMarked
package dev.vicinity.inspector.internal.screen;

import org.jspecify.annotations.NullMarked;
