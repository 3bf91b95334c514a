/** Runs the steps of presenters as entities come, change and go. */
@NullMarked
package dev.vicinity.internal.presenting;

import org.jspecify.annotations.NullMarked;
