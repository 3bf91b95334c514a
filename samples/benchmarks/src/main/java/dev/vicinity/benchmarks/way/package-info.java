/** The three ways to stream the same content. */
@NullMarked
package dev.vicinity.benchmarks.way;

import org.jspecify.annotations.NullMarked;
