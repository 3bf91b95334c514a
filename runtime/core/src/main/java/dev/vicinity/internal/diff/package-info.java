/** What has changed about an entity, by property. */
@NullMarked
package dev.vicinity.internal.diff;

import org.jspecify.annotations.NullMarked;
