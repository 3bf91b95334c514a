/** Reads the manifest of an open world file, a page at a time, ahead of the sources. */
@NullMarked
package dev.vicinity.internal.stream.paging;

import org.jspecify.annotations.NullMarked;
