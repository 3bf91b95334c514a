/** The immutable values that describe content: records, tables and transforms. */
@NullMarked
package dev.vicinity.record;

import org.jspecify.annotations.NullMarked;
