/** What the tuning panel and the editor draw into the 3D view. */
@NullMarked
package dev.vicinity.inspector.internal.overlay;

import org.jspecify.annotations.NullMarked;
