/** The Lua side of animation, sound and particles. */
@NullMarked
package dev.vicinity.lua.living;

import org.jspecify.annotations.NullMarked;
