/** What is filed where: layers, cells and groups, with the totals, events and queues that follow from them. */
@NullMarked
package dev.vicinity.internal.stream.cell;

import org.jspecify.annotations.NullMarked;
