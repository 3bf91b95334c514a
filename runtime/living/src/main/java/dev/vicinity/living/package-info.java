/** Animation, sound and particles that stream. */
@NullMarked
package dev.vicinity.living;

import org.jspecify.annotations.NullMarked;
