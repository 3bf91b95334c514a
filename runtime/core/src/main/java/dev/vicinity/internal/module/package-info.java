/** What a world offers the optional modules that build on it. */
@NullMarked
package dev.vicinity.internal.module;

import org.jspecify.annotations.NullMarked;
