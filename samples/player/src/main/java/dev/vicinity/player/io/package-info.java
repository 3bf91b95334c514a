/** Where the command writes: its console, and the files that its options name. */
@NullMarked
package dev.vicinity.player.io;

import org.jspecify.annotations.NullMarked;
