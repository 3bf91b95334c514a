/** How the runtime's optional modules reach into a world. */
@NullMarked
package dev.vicinity.internal.plug;

import org.jspecify.annotations.NullMarked;
