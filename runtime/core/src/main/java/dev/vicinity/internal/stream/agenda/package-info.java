/** The timers and journeys of the groups that are away: when each is due, and who passes near a source. */
@NullMarked
package dev.vicinity.internal.stream.agenda;

import org.jspecify.annotations.NullMarked;
