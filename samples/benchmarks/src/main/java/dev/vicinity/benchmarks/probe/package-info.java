/** The measurements. Each runs in a JVM of its own, and returns named figures. */
@NullMarked
package dev.vicinity.benchmarks.probe;

import org.jspecify.annotations.NullMarked;
