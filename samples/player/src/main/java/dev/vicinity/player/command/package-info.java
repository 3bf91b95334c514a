/** The subcommands, their options, and what only they use. */
@NullMarked
package dev.vicinity.player.command;

import org.jspecify.annotations.NullMarked;
