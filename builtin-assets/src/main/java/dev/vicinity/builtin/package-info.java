/** What {@code @builtin::} names. All of it is made by code, so no asset file ships. */
@NullMarked
package dev.vicinity.builtin;

import org.jspecify.annotations.NullMarked;
