/** The sources, as they are now. */
@NullMarked
package dev.vicinity.internal.stream.source;

import org.jspecify.annotations.NullMarked;
