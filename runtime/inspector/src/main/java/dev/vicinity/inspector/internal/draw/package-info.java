/** Colours, fonts and drawing on pictures. Knows nothing of worlds or of Lemur. */
@NullMarked
package dev.vicinity.inspector.internal.draw;

import org.jspecify.annotations.NullMarked;
