/** What {@code @builtin::} names, all of it made by code, and a daylight to see it by. */
@NullMarked
package dev.vicinity.builtin;

import org.jspecify.annotations.NullMarked;
