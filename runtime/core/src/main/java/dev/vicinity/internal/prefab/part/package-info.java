/** Finding the parts of a tree of records, and pairing them with those of another. */
@NullMarked
package dev.vicinity.internal.prefab.part;

import org.jspecify.annotations.NullMarked;
