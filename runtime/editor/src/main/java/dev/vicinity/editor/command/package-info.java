/** Every change to a map, as an object that needs no window. */
@NullMarked
package dev.vicinity.editor.command;

import org.jspecify.annotations.NullMarked;
