/** The probes of crowds of animated people and of lights. */
@NullMarked
package dev.vicinity.benchmarks.crowd;

import org.jspecify.annotations.NullMarked;
