/** What stamps do to the samples of a landscape, and finding those that touch a place. */
@NullMarked
package dev.vicinity.ground.internal.stamp;

import org.jspecify.annotations.NullMarked;
