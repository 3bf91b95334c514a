/** Fire, smoke and sparks, which are worked out only as they are drawn. */
@NullMarked
package dev.vicinity.living.internal.particles;

import org.jspecify.annotations.NullMarked;
