/** Reads JSON as people write it, and single values from it. It knows nothing of records or folders. */
@NullMarked
package dev.vicinity.internal.json.value;

import org.jspecify.annotations.NullMarked;
