/** Lemur widgets in the panel's look, their layouts, and the sharing of input with the game. Knows nothing of worlds. */
@NullMarked
package dev.vicinity.inspector.internal.widget;

import org.jspecify.annotations.NullMarked;
