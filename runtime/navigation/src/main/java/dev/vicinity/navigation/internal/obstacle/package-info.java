/** The static colliders over an area, from the store and from what stands. */
@NullMarked
package dev.vicinity.navigation.internal.obstacle;

import org.jspecify.annotations.NullMarked;
