/** The component {@code NavAgent}: its fields, and how it walks. */
@NullMarked
package dev.vicinity.navigation.internal.agent;

import org.jspecify.annotations.NullMarked;
