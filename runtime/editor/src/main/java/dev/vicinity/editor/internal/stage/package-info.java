/** Keeps the level's world filled with the document: its groups near the sources, and all its stamps. */
@NullMarked
package dev.vicinity.editor.internal.stage;

import org.jspecify.annotations.NullMarked;
