/** The world's clock, and what entities store by it: timers, how long they have been away, and journeys. */
@NullMarked
package dev.vicinity.internal.clock;

import org.jspecify.annotations.NullMarked;
