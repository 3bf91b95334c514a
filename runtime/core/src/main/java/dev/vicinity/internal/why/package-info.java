/** Says in words why a cell is as it is, and what is wrong with a world. */
@NullMarked
package dev.vicinity.internal.why;

import org.jspecify.annotations.NullMarked;
