/** How a copy differs from its prefab. */
@NullMarked
package dev.vicinity.prefab;

import org.jspecify.annotations.NullMarked;
