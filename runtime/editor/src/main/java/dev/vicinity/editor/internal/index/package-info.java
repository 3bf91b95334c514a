/** What is known of the whole map without reading it, and the threads that keep that true. */
@NullMarked
package dev.vicinity.editor.internal.index;

import org.jspecify.annotations.NullMarked;
