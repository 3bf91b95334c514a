/** The benchmark's command, and the rows of its table. */
@NullMarked
package dev.vicinity.benchmarks;

import org.jspecify.annotations.NullMarked;
