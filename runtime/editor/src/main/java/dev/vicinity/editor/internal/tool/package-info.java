/** What the mouse does in the 3D view. A tool works in points of the window and draws through a sketch, so it needs no window. */
@NullMarked
package dev.vicinity.editor.internal.tool;

import org.jspecify.annotations.NullMarked;
