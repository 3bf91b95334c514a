/** What the navigation mesh costs. */
@NullMarked
package dev.vicinity.benchmarks.navigation;

import org.jspecify.annotations.NullMarked;
