/** The component {@code Needs}: which groups stand for the sake of others, and the order in which they land and leave. */
@NullMarked
package dev.vicinity.internal.stream.needs;

import org.jspecify.annotations.NullMarked;
