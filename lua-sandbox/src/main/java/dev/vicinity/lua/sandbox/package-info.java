/** Runs Lua scripts that can reach only their project folder and what the host gives them. */
@NullMarked
package dev.vicinity.lua.sandbox;

import org.jspecify.annotations.NullMarked;
