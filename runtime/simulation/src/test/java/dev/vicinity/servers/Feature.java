package dev.vicinity.servers;

/** What a seed switches on or off. */
enum Feature {
    BAKED,
    ADDED,
    GENERATED,
    /** Groups are added to a layer of larger cells, and to a persistent one. */
    LAYERS,
    FIXED_SHARDS,
    /** Each server has a source of its own, as it does if the level makes its Player on both sides. */
    SOURCES_ON_SERVERS,
    SMALL_SHARDS,
    SLOW_MACHINES,
    SLOW_NETWORK,
    CARRYING,
    RIDING,
    TIMERS,
    KILLS,
    PAUSES,
    STOPS,
    OUTAGES,
    LOST_ANSWERS,
    CUTS
}
