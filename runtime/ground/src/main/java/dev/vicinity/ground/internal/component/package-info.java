/** The module's component types: their fields, and what the kernel must know of them. */
@NullMarked
package dev.vicinity.ground.internal.component;

import org.jspecify.annotations.NullMarked;
