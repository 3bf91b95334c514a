/** The binary form of records. */
@NullMarked
package dev.vicinity.internal.codec;

import org.jspecify.annotations.NullMarked;
