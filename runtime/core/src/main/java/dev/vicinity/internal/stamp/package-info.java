/** Which stamps a world has, and their stored forms. What they do to the ground is the ground module's. */
@NullMarked
package dev.vicinity.internal.stamp;

import org.jspecify.annotations.NullMarked;
