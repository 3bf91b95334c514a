/** Entities as bodies in Minie's physics space. Frame thread only, unless a method says otherwise. */
@NullMarked
package dev.vicinity.ground.internal.body;

import org.jspecify.annotations.NullMarked;
