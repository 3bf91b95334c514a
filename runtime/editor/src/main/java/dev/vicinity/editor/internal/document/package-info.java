/** The map as it is being edited: the folder's files, and the unsaved changes over them. */
@NullMarked
package dev.vicinity.editor.internal.document;

import org.jspecify.annotations.NullMarked;
