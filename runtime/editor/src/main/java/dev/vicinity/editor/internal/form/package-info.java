/** Rows of the panel's widgets that are described afresh at each refresh. */
@NullMarked
package dev.vicinity.editor.internal.form;

import org.jspecify.annotations.NullMarked;
