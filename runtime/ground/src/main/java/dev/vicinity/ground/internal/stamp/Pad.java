package dev.vicinity.ground.internal.stamp;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import org.jspecify.annotations.Nullable;

/** A disc or a rectangle that is levelled, or that is a hole. */
final class Pad extends Imprint {
    /** Null unless it is a hole. */
    final @Nullable Opening opening;

    private final Stamp.Outline outline;
    private final double height;
    private final double falloff;
    private final double cos;
    private final double sin;
    private final Stamp.Bounds reach;

    Pad(StoredStamp stored, Stamp.Flatten flatten, double spacing) {
        this(
                stored,
                flatten,
                spacing,
                flatten.outline(),
                requireNonNull(flatten.height()),
                flatten.falloff(),
                flatten.color());
    }

    Pad(StoredStamp stored, Stamp.Hole hole, double spacing) {
        this(stored, hole, spacing, hole.outline(), Double.POSITIVE_INFINITY, 0, null);
    }

    private Pad(
            StoredStamp stored,
            Stamp settled,
            double spacing,
            Stamp.Outline outline,
            double height,
            double falloff,
            @Nullable String color) {
        super(stored, settled, spacing, color);
        this.outline = outline;
        this.height = height;
        this.falloff = falloff;
        this.cos = StrictMath.cos(Math.toRadians(outline.rotation()));
        this.sin = StrictMath.sin(Math.toRadians(outline.rotation()));
        this.opening = settled instanceof Stamp.Hole ? new Opening(outline) : null;
        this.reach = widened(settled.bounds(), margin(falloff) - falloff);
    }

    @Override
    Stamp.Bounds reach() {
        return reach;
    }

    @Override
    public boolean meets(double minX, double minZ, double maxX, double maxZ) {
        if (!meet(reach, minX, minZ, maxX, maxZ)) {
            return false;
        }
        double margin = opening == null ? margin(falloff) : 0;
        if (outline.isDisc()) {
            return length(
                            Math.max(minX, Math.min(outline.x(), maxX)) - outline.x(),
                            Math.max(minZ, Math.min(outline.z(), maxZ)) - outline.z())
                    <= outline.radius() + margin;
        }
        double x = (minX + maxX) / 2;
        double z = (minZ + maxZ) / 2;
        double across = Math.abs(cos) * (maxX - x) + Math.abs(sin) * (maxZ - z);
        double along = Math.abs(sin) * (maxX - x) + Math.abs(cos) * (maxZ - z);
        return !(Math.abs(localX(x, z)) > outline.sizeX() / 2 + margin + across
                || Math.abs(localZ(x, z)) > outline.sizeZ() / 2 + margin + along);
    }

    @Override
    double shape(double x, double z, double before) {
        if (opening != null) {
            return before;
        }
        double outX = beyond(localX(x, z), outline.sizeX());
        double outZ = beyond(localZ(x, z), outline.sizeZ());
        double out = length(outX, outZ);
        if (out <= outline.radius()) {
            return height;
        }
        return blend(
                before,
                height,
                weight(
                        out - outline.radius(),
                        (cos * outX + sin * outZ) / out,
                        (cos * outZ - sin * outX) / out,
                        falloff));
    }

    @Override
    boolean covers(double x, double z) {
        return length(beyond(localX(x, z), outline.sizeX()), beyond(localZ(x, z), outline.sizeZ()))
                <= outline.radius() + falloff;
    }

    @Override
    double paints(double x, double z, double apart) {
        if (outline.isDisc()) {
            double out = length(x - outline.x(), z - outline.z());
            return share(out - outline.radius(), out + outline.radius(), apart)
                    * Math.min(1, 2 * outline.radius() / apart);
        }
        return share(localX(x, z) - outline.sizeX() / 2, localX(x, z) + outline.sizeX() / 2, apart)
                * share(localZ(x, z) - outline.sizeZ() / 2, localZ(x, z) + outline.sizeZ() / 2, apart);
    }

    @Override
    double lowest() {
        return height;
    }

    private double localX(double x, double z) {
        return cos * (x - outline.x()) - sin * (z - outline.z());
    }

    private double localZ(double x, double z) {
        return sin * (x - outline.x()) + cos * (z - outline.z());
    }

    private static double beyond(double offset, double side) {
        return offset - Math.max(-side / 2, Math.min(offset, side / 2));
    }
}
