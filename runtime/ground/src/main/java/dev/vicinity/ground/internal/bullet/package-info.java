/** Bullet's objects: the physics space, and the collision shapes that are made from forms, models and tiles. */
@NullMarked
package dev.vicinity.ground.internal.bullet;

import org.jspecify.annotations.NullMarked;
