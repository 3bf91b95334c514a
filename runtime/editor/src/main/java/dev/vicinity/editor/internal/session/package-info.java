/** One sitting at a map, with no window: its commands and their undoing, the selection, saving, and playing. */
@NullMarked
package dev.vicinity.editor.internal.session;

import org.jspecify.annotations.NullMarked;
