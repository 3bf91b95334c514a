/** Runs Lua 5.2: an interpreter over LuaJ's compiled code and values, and a lexer for its compiler. Not public API. */
@NullMarked
package dev.vicinity.lua.vm;

import org.jspecify.annotations.NullMarked;
