/** A game's own spatials: their stored form, what they share, and their bodies, sounds, animations and lights. */
@NullMarked
package dev.vicinity.internal.captured;

import org.jspecify.annotations.NullMarked;
