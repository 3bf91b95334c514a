/** What a frame and a world cost, for the tuning panel and the editor. */
@NullMarked
package dev.vicinity.inspector.internal.cost;

import org.jspecify.annotations.NullMarked;
