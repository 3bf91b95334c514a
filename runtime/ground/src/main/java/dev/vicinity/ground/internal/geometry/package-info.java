/** The forms of colliders: where they are placed, their hulls and their mass. Any thread may use it. */
@NullMarked
package dev.vicinity.ground.internal.geometry;

import org.jspecify.annotations.NullMarked;
