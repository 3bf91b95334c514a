/** Plays the clips of models, and of the files that entities were imported from. */
@NullMarked
package dev.vicinity.living.internal.animation;

import org.jspecify.annotations.NullMarked;
