/** The shape of a landscape: where its heights come from, and the surface between them. Any thread may ask. */
@NullMarked
package dev.vicinity.ground.internal.shape;

import org.jspecify.annotations.NullMarked;
