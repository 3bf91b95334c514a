/** The tuning panel. Start at {@link dev.vicinity.inspector.TuningPanel}. */
@NullMarked
package dev.vicinity.inspector;

import org.jspecify.annotations.NullMarked;
