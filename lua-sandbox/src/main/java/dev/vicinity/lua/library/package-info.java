/** The functions that scripts get, in place of LuaJ's own. Not public API. */
@NullMarked
package dev.vicinity.lua.library;

import org.jspecify.annotations.NullMarked;
