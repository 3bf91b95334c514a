/** The probes of the editor. */
@NullMarked
package dev.vicinity.benchmarks.editor;

import org.jspecify.annotations.NullMarked;
