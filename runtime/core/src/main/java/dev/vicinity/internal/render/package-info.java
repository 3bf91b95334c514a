/** Entities as jME nodes and instance buffers. */
@NullMarked
package dev.vicinity.internal.render;

import org.jspecify.annotations.NullMarked;
