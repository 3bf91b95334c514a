/** What the editor's side panels say, as lines of controls. */
@NullMarked
package dev.vicinity.editor.internal.page;

import org.jspecify.annotations.NullMarked;
