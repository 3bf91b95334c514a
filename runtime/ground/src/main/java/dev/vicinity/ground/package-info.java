/** Terrain and bodies for a streamed world. {@link dev.vicinity.ground.Ground#of} is the way in. */
@NullMarked
package dev.vicinity.ground;

import org.jspecify.annotations.NullMarked;
