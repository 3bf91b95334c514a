/** What the editor's side panels say, as lines of controls. */
@NullMarked
package dev.vicinity.editor.page;

import org.jspecify.annotations.NullMarked;
