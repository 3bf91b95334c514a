/** What a reader of model files gives, and what it is given. It knows nothing of streaming or of the art cache. */
@NullMarked
package dev.vicinity.internal.model;

import org.jspecify.annotations.NullMarked;
