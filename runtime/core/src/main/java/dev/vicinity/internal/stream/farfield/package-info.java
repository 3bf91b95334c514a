/** Reads, derives, shows and hides proxies, and keeps their levels. */
@NullMarked
package dev.vicinity.internal.stream.farfield;

import org.jspecify.annotations.NullMarked;
