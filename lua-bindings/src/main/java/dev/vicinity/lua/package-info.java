/** Runs Lua levels against a world. {@link dev.vicinity.lua.LuaLevel} is the way in; the packages below are not for games. */
@NullMarked
package dev.vicinity.lua;

import org.jspecify.annotations.NullMarked;
