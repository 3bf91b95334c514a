/** The network, bound to Lua. */
@NullMarked
package dev.vicinity.lua.network;

import org.jspecify.annotations.NullMarked;
