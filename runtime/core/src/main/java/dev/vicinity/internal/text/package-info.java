/** Words that the messages of all modules share. */
@NullMarked
package dev.vicinity.internal.text;

import org.jspecify.annotations.NullMarked;
