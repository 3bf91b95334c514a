/** The probes of animated people. */
@NullMarked
package dev.vicinity.benchmarks.crowd;

import org.jspecify.annotations.NullMarked;
