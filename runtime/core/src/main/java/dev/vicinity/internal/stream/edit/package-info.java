/** The calls that add to the store, change it and take from it. */
@NullMarked
package dev.vicinity.internal.stream.edit;

import org.jspecify.annotations.NullMarked;
