package dev.vicinity.internal.residency;

import dev.vicinity.option.LayerState;

/** What the rule wants of a cell, from least to most. */
public enum Aim {
    RELEASED,
    /** Its entities exist, but are not drawn, updated or collided with. */
    LOADED,
    ACTIVE;

    public static Aim mostOf(LayerState state) {
        return switch (state) {
            case UNLOADED -> RELEASED;
            case LOADED -> LOADED;
            case ACTIVATED -> ACTIVE;
        };
    }

    public boolean isBelow(Aim other) {
        return compareTo(other) < 0;
    }

    public Aim atLeast(Aim other) {
        return isBelow(other) ? other : this;
    }

    public Aim atMost(Aim other) {
        return isBelow(other) ? this : other;
    }
}
