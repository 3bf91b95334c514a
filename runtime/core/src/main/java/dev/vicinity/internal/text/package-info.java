/** What all modules share in reading text and bytes, and in their messages. */
@NullMarked
package dev.vicinity.internal.text;

import org.jspecify.annotations.NullMarked;
