package dev.vicinity.option;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/**
 * The radii that a world, layer or source names, in metres; null where it names none. A cell is loaded within {@code
 * load} and released past {@code unload}. The wider the band between them, the less a wandering source reloads, and
 * the more stands.
 */
public record Radii(@Nullable Double load, @Nullable Double unload) {
    /** Names neither radius. */
    public static final Radii NONE = new Radii(null, null);

    /** Refuses a radius that is negative or not finite. */
    public Radii {
        if (load != null) {
            Limits.notNegative(load, "loadRadius");
        }
        if (unload != null) {
            Limits.notNegative(unload, "unloadRadius");
        }
    }

    /** Names both. */
    public static Radii of(double load, double unload) {
        return new Radii(load, unload);
    }

    /** The unload radius follows. */
    public static Radii of(double load) {
        return new Radii(load, null);
    }

    /** Whether either radius is named. */
    public boolean namesAny() {
        return load != null || unload != null;
    }

    /** These radii, with those that the other names in their place. */
    public Radii overlaidWith(Radii other) {
        return new Radii(other.load == null ? load : other.load, other.unload == null ? unload : other.unload);
    }

    /** Returns these radii, or refuses them if the unload radius lies inside the load radius. */
    public Radii inOrder() {
        if (load != null && unload != null && unload < load) {
            throw InputException.expected("at least the loadRadius of " + Values.describe(load), unload)
                    .in("unloadRadius");
        }
        return this;
    }
}
