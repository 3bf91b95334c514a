/** Lua's numbers, strings and lists of values, where LuaJ's own handling differs from Lua 5.2. Not public API. */
@NullMarked
package dev.vicinity.lua.value;

import org.jspecify.annotations.NullMarked;
