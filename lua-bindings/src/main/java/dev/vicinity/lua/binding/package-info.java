/** One thin binding for each Lua module. A binding only checks, calls and converts. */
@NullMarked
package dev.vicinity.lua.binding;

import org.jspecify.annotations.NullMarked;
