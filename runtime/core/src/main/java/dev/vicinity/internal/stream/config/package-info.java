/** The settings in force, and changing the cells of a world that has content. */
@NullMarked
package dev.vicinity.internal.stream.config;

import org.jspecify.annotations.NullMarked;
