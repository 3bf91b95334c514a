/** The parts of a loaded model: where each is, and what it weighs. */
@NullMarked
package dev.vicinity.internal.asset.geometry;

import org.jspecify.annotations.NullMarked;
