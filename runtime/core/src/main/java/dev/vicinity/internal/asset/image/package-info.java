/** Decodes images, and reads their sizes and pixels. */
@NullMarked
package dev.vicinity.internal.asset.image;

import org.jspecify.annotations.NullMarked;
