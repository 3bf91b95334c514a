/** Waiting for other threads. */
@NullMarked
package dev.vicinity.internal.thread;

import org.jspecify.annotations.NullMarked;
