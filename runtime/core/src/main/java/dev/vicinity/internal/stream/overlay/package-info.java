/** Reading and replacing what cells hold over the world file, for a module that shares the world with other processes. */
@NullMarked
package dev.vicinity.internal.stream.overlay;

import org.jspecify.annotations.NullMarked;
