/** Lands, activates and releases groups within the budget, and follows what the game does to them. */
@NullMarked
package dev.vicinity.internal.stream.move;

import org.jspecify.annotations.NullMarked;
