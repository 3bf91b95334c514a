/** The content that every way streams, and the files that hold it. */
@NullMarked
package dev.vicinity.benchmarks.content;

import org.jspecify.annotations.NullMarked;
