/** Entities as bodies and fixtures in the physics space, and the ticks that move them. Frame thread only, unless a method says otherwise. */
@NullMarked
package dev.vicinity.ground.internal.body;

import org.jspecify.annotations.NullMarked;
