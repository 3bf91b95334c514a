/** Every change to a map, as an object that needs no window. */
@NullMarked
package dev.vicinity.editor.internal.command;

import org.jspecify.annotations.NullMarked;
