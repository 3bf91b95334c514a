package dev.vicinity.internal.scatter;

import dev.vicinity.internal.asset.LoadFaults;
import dev.vicinity.internal.asset.image.Greys;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A picture of density over an area. Each pixel covers an equal rectangle, and the first row lies at the least z. */
final class Mask {
    private final Greys picture;
    private final double[] area;

    private Mask(Greys picture, double[] area) {
        this.picture = picture;
        this.area = area;
    }

    /** Null if the options name none. {@code area} is the generator's. */
    static @Nullable Mask of(Scatter options, double @Nullable [] area, Function<String, InputStream> files) {
        String file = options.mask();
        if (file == null) {
            return null;
        }
        double[] own = options.maskArea();
        double[] covered = own == null ? area : own;
        if (covered == null) {
            throw new InputException("it needs an area to lie over: give one to the scatter, or to the mask")
                    .in("mask");
        }
        try {
            return new Mask(Greys.read(() -> files.apply(file)), covered);
        } catch (IOException | RuntimeException e) {
            LoadFaults.rethrowOutOfMemory(e);
            throw new InputException("cannot read " + Values.describe(file) + ": " + LoadFaults.explain(e)).in("mask");
        }
    }

    /** The share of the density at a place. The area may lie across the seam of a map that wraps. */
    double at(double x, double z, Torus torus) {
        double across = (x + torus.shiftX(x, (area[0] + area[2]) / 2) - area[0]) / (area[2] - area[0]);
        double down = (z + torus.shiftZ(z, (area[1] + area[3]) / 2) - area[1]) / (area[3] - area[1]);
        return across >= 0 && across < 1 && down >= 0 && down < 1 ? picture.at(across, down) : 0;
    }
}
