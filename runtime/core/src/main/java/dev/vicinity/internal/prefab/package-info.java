/** The prefabs that a world has read, and the references within them. */
@NullMarked
package dev.vicinity.internal.prefab;

import org.jspecify.annotations.NullMarked;
