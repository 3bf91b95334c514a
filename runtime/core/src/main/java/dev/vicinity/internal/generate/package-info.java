/** Ready-made generators. */
@NullMarked
package dev.vicinity.internal.generate;

import org.jspecify.annotations.NullMarked;
