/** The world that is being tuned, its unsaved changes, and how its numbers are shown and read. Has no widgets. */
@NullMarked
package dev.vicinity.inspector.internal.model;

import org.jspecify.annotations.NullMarked;
