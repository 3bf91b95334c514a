/** Reads sounds, and plays those of {@code Sound} components. */
@NullMarked
package dev.vicinity.living.internal.sound;

import org.jspecify.annotations.NullMarked;
