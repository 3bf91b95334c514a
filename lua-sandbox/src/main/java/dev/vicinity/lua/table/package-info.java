/** The storage of Lua tables, weak ones included. Not public API. */
@NullMarked
package dev.vicinity.lua.table;

import org.jspecify.annotations.NullMarked;
