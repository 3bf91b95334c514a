/** The list of knobs: which rows a world has, and the widgets that show them. */
@NullMarked
package dev.vicinity.inspector.internal.knob;

import org.jspecify.annotations.NullMarked;
