/** Runs LuaJ's interpreter under a hook that limits it and makes it behave as Lua 5.2. Not public API. */
@NullMarked
package dev.vicinity.lua.vm;

import org.jspecify.annotations.NullMarked;
