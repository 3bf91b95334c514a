package dev.vicinity.simulation;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** What a game may have. Its seed switches each on or off, unless {@code -Dsimulation.with=A,B} or {@code .without} names it. */
enum Feature {
    /** The real worker, art threads and SQLite. Such a game does not repeat exactly. */
    REAL_MACHINE(0.2),
    READ_FAULTS(0.7),
    WRITE_FAULTS(0.7),
    OUT_OF_MEMORY(0.5),
    /** Hooks, generators and height functions throw. */
    FAILING_CALLBACKS(0.5),
    /** Steps run out of time. */
    SLOW_CLOCK(0.5),
    /** Hooks and events play too, in the middle of steps. */
    PLAYING_CALLBACKS(0.5),
    WORLD_FILE(0.5),
    SAVES(0.7),
    /** The game ends, and starts again from a script that makes other things in another order. */
    RESTARTS(0.6),
    /** A Player with a source, who boards groups and carries things off. */
    PLAYER(0.5),
    PROXIES(0.7),
    PROXY_LEVELS(0.2),
    PINNED_FAR_FIELD(0.5),
    ACTIVATION(0.4),
    COOLDOWN(0.3),
    PAUSES(0.3),
    LAYER_STATES(0.5),
    LAYER_KINDS(0.3),
    /** Cell sizes, the grid's origin, levels, storeys and content bounds. */
    GRIDS(0.4),
    SOURCE_KINDS(0.4),
    TUNING(0.3),
    WRAP(0.2),
    TERRAIN(0.4),
    BODIES(0.3),
    GENERATOR(0.4),
    CULLING(0.3),

    /** Some things are animated people, and some burn. */
    WALKERS(0.3),
    MOVING_ORIGIN(0.4),
    ART(0.6),
    MEMORY_LIMIT(0.3),
    /** Groups crowd together, and only what the game asks for is built. Otherwise every check builds all that stands. */
    UNTOUCHED(0.75),
    /** A later release changes an attribute of every baked thing, and the saves of earlier ones are restored over it. */
    PATCHES(0.6),
    /** Each thing has its tag as its key. */
    KEYS(0.5),
    /** Some things sound, and some shine. */
    BELLS(0.4),
    /** Some things are spatials of the game's own. */
    CAPTURED(0.4),
    /** Things set timers, standing or not. */
    TIMERS(0.5),
    /** Each thing needs its friend. */
    NEEDS(0.5),
    /** Some things have roofs, which are on a navigation mesh. Making its tiles is slow. */
    NAVIGATION(0.2),
    /** Agents walk, and go on while they are away. Only a game with {@link #NAVIGATION} has them. */
    AGENTS(1),
    /** A scatter keeps clear of all things. Only a game with a {@link #GENERATOR} has one. */
    AVOIDING(0.5),

    /** The game adds, changes and removes stamps, with a terrain or with none. */
    STAMPS(0.5);

    private final double share;

    Feature(double share) {
        this.share = share;
    }

    static Set<Feature> chosenBy(Random random) {
        Set<Feature> on = EnumSet.noneOf(Feature.class);
        for (Feature feature : values()) {
            if (random.nextDouble() < feature.share) {
                on.add(feature);
            }
        }
        on.addAll(named("simulation.with"));
        on.removeAll(named("simulation.without"));
        if (on.contains(WRAP)) {
            // The runtime refuses the two together.
            on.remove(TERRAIN);
        }
        if (!on.contains(GENERATOR)) {
            on.remove(AVOIDING);
        }
        if (!on.contains(NAVIGATION)) {
            on.remove(AGENTS);
        }
        return on;
    }

    private static List<Feature> named(String property) {
        return Arrays.stream(System.getProperty(property, "").split(",", -1))
                .filter(name -> !name.isEmpty())
                .map(Feature::valueOf)
                .toList();
    }
}
