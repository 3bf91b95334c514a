/** Turns a save of an earlier release into a save of the open world. */
@NullMarked
package dev.vicinity.internal.stream.patch;

import org.jspecify.annotations.NullMarked;
