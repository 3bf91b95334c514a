/** The three-way merge of a save with a patch, entity by entity. It knows nothing of cells or files. */
@NullMarked
package dev.vicinity.internal.merge;

import org.jspecify.annotations.NullMarked;
