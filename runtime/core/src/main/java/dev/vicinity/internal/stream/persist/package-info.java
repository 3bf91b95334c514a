/** Opens and closes the world file, and holds what bakes and saves share. */
@NullMarked
package dev.vicinity.internal.stream.persist;

import org.jspecify.annotations.NullMarked;
