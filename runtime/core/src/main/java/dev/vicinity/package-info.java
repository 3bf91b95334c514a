/**
 * World streaming for jMonkeyEngine. Attach a {@link dev.vicinity.VicinityState} to a game, or drive a {@link
 * dev.vicinity.Vicinity} yourself. Call everything from the thread that runs the frames.
 *
 * <p>Bad input is refused with a {@link dev.vicinity.record.InputException}, and changes nothing. The packages under
 * {@code dev.vicinity.internal} are not for games.
 */
@NullMarked
package dev.vicinity;

import org.jspecify.annotations.NullMarked;
