/** Compiles Lua 5.2 source: a lexer of our own feeds LuaJ's compiler. Not public API. */
@NullMarked
package dev.vicinity.lua.compiler;

import org.jspecify.annotations.NullMarked;
