/** The mesh as it follows the sources and the colliders. {@code NavMesh} is the way in. */
@NullMarked
package dev.vicinity.navigation.internal.mesh;

import org.jspecify.annotations.NullMarked;
