/** What a material needs to be instanced, mirrored, tinted and fogged, whatever its definition. */
@NullMarked
package dev.vicinity.internal.shading;

import org.jspecify.annotations.NullMarked;
