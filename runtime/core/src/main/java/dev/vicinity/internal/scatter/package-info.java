/** The generator behind {@code scatter}. */
@NullMarked
package dev.vicinity.internal.scatter;

import org.jspecify.annotations.NullMarked;
