/** The Lua functions of the navigation mesh. */
@NullMarked
package dev.vicinity.lua.navigation;

import org.jspecify.annotations.NullMarked;
