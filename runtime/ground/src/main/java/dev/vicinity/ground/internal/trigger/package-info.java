/** Volumes that tell their scripts which bodies come and go. */
@NullMarked
package dev.vicinity.ground.internal.trigger;

import org.jspecify.annotations.NullMarked;
