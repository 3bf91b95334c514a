/** The ids of generated entities, and the way back from one to its cell. */
@NullMarked
package dev.vicinity.internal.generate;

import org.jspecify.annotations.NullMarked;
