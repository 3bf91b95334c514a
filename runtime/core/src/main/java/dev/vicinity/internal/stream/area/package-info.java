/** Reading what is stored over an area, whether it stands or not, for a module. */
@NullMarked
package dev.vicinity.internal.stream.area;

import org.jspecify.annotations.NullMarked;
