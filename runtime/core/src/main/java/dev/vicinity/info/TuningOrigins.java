package dev.vicinity.info;

import dev.vicinity.option.Tuning;

/**
 * What lies under the numbers that are in force.
 *
 * @param defaults those that a new world has
 * @param own those that would be named if no tuning had been applied: the game's, the world file's and the defaults
 * @param fromFiles those that tuning files have set or carried along, whether or not they are still in force
 */
public record TuningOrigins(Tuning defaults, Tuning own, Tuning fromFiles) {}
