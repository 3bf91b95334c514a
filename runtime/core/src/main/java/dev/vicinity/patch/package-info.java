/** What a game learns of a save, and of restoring it over a later release of its world. */
@NullMarked
package dev.vicinity.patch;

import org.jspecify.annotations.NullMarked;
