/** Runs Lua 5.2: an interpreter over LuaJ's compiled code and values, with a time limit. Not public API. */
@NullMarked
package dev.vicinity.lua.vm;

import org.jspecify.annotations.NullMarked;
