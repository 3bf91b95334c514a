/** World files and saves: their layout, their checks, and replacing one whole. */
@NullMarked
package dev.vicinity.internal.file;

import org.jspecify.annotations.NullMarked;
