/** What a world file notes about copies of prefabs, for an export. */
@NullMarked
package dev.vicinity.internal.prefab.note;

import org.jspecify.annotations.NullMarked;
