/** The bindings of terrain and physics. */
@NullMarked
package dev.vicinity.lua.ground;

import org.jspecify.annotations.NullMarked;
