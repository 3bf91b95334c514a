/** The paths of sources in time: taking them down, and flying them again. */
@NullMarked
package dev.vicinity.internal.route;

import org.jspecify.annotations.NullMarked;
