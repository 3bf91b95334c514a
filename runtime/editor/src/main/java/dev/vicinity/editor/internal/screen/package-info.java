/** The editor's window: its layout, and where the mouse and the keys go. */
@NullMarked
package dev.vicinity.editor.internal.screen;

import org.jspecify.annotations.NullMarked;
