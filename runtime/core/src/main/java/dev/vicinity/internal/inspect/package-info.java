/** What a world file holds, and whether it is sound. */
@NullMarked
package dev.vicinity.internal.inspect;

import org.jspecify.annotations.NullMarked;
