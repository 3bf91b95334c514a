/** What the probes measure with: readings of the JVM, rounds, and their figures. */
@NullMarked
package dev.vicinity.benchmarks.meter;

import org.jspecify.annotations.NullMarked;
