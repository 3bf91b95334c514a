/** Counts who uses each mesh, texture and shape, loads each once, and frees it on purpose. It knows nothing of cells. */
@NullMarked
package dev.vicinity.internal.art;

import org.jspecify.annotations.NullMarked;
