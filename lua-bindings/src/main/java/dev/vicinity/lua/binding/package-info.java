/** What bindings are made with: calls, the conversion of values, and the handles that scripts hold. */
@NullMarked
package dev.vicinity.lua.binding;

import org.jspecify.annotations.NullMarked;
