/** Records as JSON, and world files as folders of it. */
@NullMarked
package dev.vicinity.internal.json;

import org.jspecify.annotations.NullMarked;
