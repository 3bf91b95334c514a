/** Applies the rule: gives each cell near a source its aim. */
@NullMarked
package dev.vicinity.internal.stream.aim;

import org.jspecify.annotations.NullMarked;
