package dev.vicinity.option;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** Where a generator works, and from which seed. */
public final class GeneratorOptions {
    private long seed;
    private double @Nullable [] area;

    /** Endless, and with the default seed. */
    public GeneratorOptions() {}

    /** Another seed makes other content. A save fits only the seed that it was made with. */
    public GeneratorOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Only cells that overlap it are made, and only groups that have their root in it are kept. Without it there is no end. */
    public GeneratorOptions area(double minX, double minZ, double maxX, double maxZ) {
        try {
            Limits.coordinates(minX, 0, minZ, "min");
            Limits.coordinates(maxX, 0, maxZ, "max");
            if (maxX <= minX || maxZ <= minZ) {
                throw new InputException("expected maxX above minX, and maxZ above minZ");
            }
        } catch (InputException e) {
            throw e.in("area");
        }
        area = new double[] {minX, minZ, maxX, maxZ};
        return this;
    }

    /** What each cell's random numbers follow from. */
    public long seed() {
        return seed;
    }

    /** A copy: minX, minZ, maxX and maxZ. Null if it is endless. */
    public double @Nullable [] area() {
        return area == null ? null : area.clone();
    }
}
