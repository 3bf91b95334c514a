/** Keeping a scatter clear of the content of other layers, and following that content as it changes. */
@NullMarked
package dev.vicinity.internal.stream.avoid;

import org.jspecify.annotations.NullMarked;
