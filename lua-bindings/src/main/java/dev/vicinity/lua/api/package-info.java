/** One thin binding for each Lua module of the kernel. A binding only checks, calls and converts. */
@NullMarked
package dev.vicinity.lua.api;

import org.jspecify.annotations.NullMarked;
