/** Standing entities and their components. It tells listeners of changes, and knows no streaming. */
@NullMarked
package dev.vicinity.internal.entity;

import org.jspecify.annotations.NullMarked;
