/** What streaming needs from outside, and the phases and the budget that all its parts share. */
@NullMarked
package dev.vicinity.internal.stream.port;

import org.jspecify.annotations.NullMarked;
