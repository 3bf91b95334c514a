/** What the packages that work on cells share: doing a task, reporting a fault, and checking what is to be filed. */
@NullMarked
package dev.vicinity.internal.stream.work;

import org.jspecify.annotations.NullMarked;
