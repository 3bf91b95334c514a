/** References by name in records, and what else is checked across all the inputs of a bake or an import. */
@NullMarked
package dev.vicinity.internal.reference;

import org.jspecify.annotations.NullMarked;
