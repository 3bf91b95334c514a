/** Answers questions about streaming, and changes nothing that the game can see. */
@NullMarked
package dev.vicinity.internal.stream.report;

import org.jspecify.annotations.NullMarked;
