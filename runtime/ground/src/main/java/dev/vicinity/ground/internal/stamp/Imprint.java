package dev.vicinity.ground.internal.stamp;

import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import org.jspecify.annotations.Nullable;

/** A stamp whose heights are all known, as it lies on a lattice. It never changes. */
public abstract sealed class Imprint implements GroundArea permits Pad, Bed {
    /** As it was given, and with the heights that it left to the ground. */
    public final StoredStamp stored;

    public final Stamp settled;

    /** Metres between the lattice's samples. */
    final double spacing;

    /** In linear light; null for none. */
    private final @Nullable ColorRGBA colour;

    Imprint(StoredStamp stored, Stamp settled, double spacing, @Nullable String color) {
        this.stored = stored;
        this.settled = settled;
        this.spacing = spacing;
        Colour given = Colour.of(color);
        this.colour = color == null ? null : new ColorRGBA().setAsSrgb(given.r(), given.g(), given.b(), given.a());
    }

    public static Imprint of(StoredStamp stored, Stamp settled, double spacing) {
        if (settled instanceof Stamp.Road road) {
            return new Bed(stored, road, spacing);
        }
        return settled instanceof Stamp.Flatten flatten
                ? new Pad(stored, flatten, spacing)
                : new Pad(stored, (Stamp.Hole) settled, spacing);
    }

    /** Around every triangle that it bears on. */
    abstract Stamp.Bounds reach();

    /** The height of a sample that had another. */
    abstract double shape(double x, double z, double before);

    /** Whether a place is within its edge or its falloff. */
    abstract boolean covers(double x, double z);

    /** The share that it paints of the ground around a vertex, where vertices are that far apart. */
    abstract double paints(double x, double z, double apart);

    /** It takes no sample lower than this. */
    abstract double lowest();

    @Nullable
    ColorRGBA colour() {
        return colour;
    }

    /** How far from its edge a triangle can be changed: by a sample that is levelled, or one at the end of the falloff. */
    final double margin(double falloff) {
        return Math.max(falloff, 1.5 * spacing) + 1.5 * spacing;
    }

    /**
     * How much of the stamp's height a sample takes, from the way to it from the nearest point of the edge. Every corner of a
     * triangle that reaches over the edge takes all of it, so the ground is as the stamp says right up to there.
     */
    final double weight(double distance, double wayX, double wayZ, double falloff) {
        double corners =
                spacing * Math.max(Math.abs(wayX + wayZ), Math.max(Math.abs(wayX), Math.abs(wayZ))) * (1 - 1e-9);
        if (distance <= 0 || distance < corners) {
            return 1;
        }
        double left = distance >= falloff ? 0 : (falloff - distance) / (falloff - corners);
        return left * left * (3 - 2 * left);
    }

    /** How much of a band between two offsets from a vertex shows in it. Summed over the vertices it is the band's width. */
    static double share(double from, double to, double apart) {
        return Math.max(0, Math.min(to, apart / 2) - Math.max(from, -apart / 2)) / apart;
    }

    static double blend(double before, double height, double weight) {
        return weight == 1 ? height : weight == 0 ? before : before + (height - before) * weight;
    }

    static boolean meet(Stamp.Bounds bounds, double minX, double minZ, double maxX, double maxZ) {
        return bounds.minX() <= maxX && bounds.maxX() >= minX && bounds.minZ() <= maxZ && bounds.maxZ() >= minZ;
    }

    static Stamp.Bounds widened(Stamp.Bounds bounds, double margin) {
        return new Stamp.Bounds(
                bounds.minX() - margin, bounds.minZ() - margin, bounds.maxX() + margin, bounds.maxZ() + margin);
    }

    static Stamp.Bounds union(Stamp.Bounds one, Stamp.Bounds other) {
        return new Stamp.Bounds(
                Math.min(one.minX(), other.minX()),
                Math.min(one.minZ(), other.minZ()),
                Math.max(one.maxX(), other.maxX()),
                Math.max(one.maxZ(), other.maxZ()));
    }

    static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }
}
