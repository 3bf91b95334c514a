/** Keeps keys unique, and finds entities by them. */
@NullMarked
package dev.vicinity.internal.stream.keys;

import org.jspecify.annotations.NullMarked;
