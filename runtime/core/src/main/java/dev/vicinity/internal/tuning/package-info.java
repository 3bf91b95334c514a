/** Putting a designer's numbers in force. */
@NullMarked
package dev.vicinity.internal.tuning;

import org.jspecify.annotations.NullMarked;
