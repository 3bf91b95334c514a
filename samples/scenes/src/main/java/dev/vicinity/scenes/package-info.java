/** A jME game that streams an orchard, with no Lua. {@link dev.vicinity.scenes.OrchardGame} starts it. */
@NullMarked
package dev.vicinity.scenes;

import org.jspecify.annotations.NullMarked;
