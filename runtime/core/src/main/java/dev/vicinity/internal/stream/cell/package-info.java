/** What is filed where: layers, cells and groups, and the books that follow from them. It runs none of the game's code but its events. */
@NullMarked
package dev.vicinity.internal.stream.cell;

import org.jspecify.annotations.NullMarked;
