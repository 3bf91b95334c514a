package dev.vicinity.internal.diff;

/** One thing about an entity that can change by itself. */
public sealed interface Property {
    /** Those that every entity has. A record does not say whether it is replicated. */
    enum Basic implements Property {
        NAME,
        POSITION,
        ROTATION,
        SCALE,
        CHILDREN,
        REPLICATED
    }

    record Attribute(Object key) implements Property {}

    /** A component as a whole, which is added or removed. */
    record Component(String type) implements Property {}

    record Field(String type, Object key) implements Property {}

    /** A property of the child at a place, counted from 0. */
    record OfChild(int index, Property property) implements Property {}
}
