package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A model as flat facets on a grid around its middle, perhaps simplified. Each has one colour, and its corners run
 * counter-clockwise as seen from outside. Whole numbers keep the hull's tests exact, and survive encoding. It never changes.
 */
final class Shape {
    /** The length of the model's longest side. */
    static final int GRID = 4096;

    /** Marks the colour of a facet that is seen from behind too. No simplified shape has one. */
    static final int TWO_SIDED = 1 << 24;

    /** A loose shape's error is a multiple of this, plus an odd number that says how clear its facets are. */
    static final int LOOSE_ERROR_STEP = 64;

    /** The same for all that was simplified from one model. */
    final int kind;

    /** How far it may be from its model, in steps of the grid. It is odd if the shape {@linkplain #isLoose is loose}. */
    final int error;

    /** The box around it. */
    final Vector3dc least;

    final Vector3dc size;

    /** Tells it from other shapes, and does not hold it in memory. */
    final long digest;

    private final short[] corners;
    private final char[] facets;
    private final int[] colours;

    /** Three numbers for each corner, and three corners for each facet. */
    Shape(int kind, int error, short[] corners, char[] facets, int[] colours) {
        this.kind = kind;
        this.error = error;
        this.corners = corners;
        this.facets = facets;
        this.colours = colours;
        Vector3d min = new Vector3d(GRID);
        Vector3d max = new Vector3d(-GRID);
        Vector3d at = new Vector3d();
        for (int corner = 0; corner < corners(); corner++) {
            min.min(position(corner, at));
            max.max(at);
        }
        this.least = min;
        this.size = max.sub(min).max(new Vector3d());
        long mixed = ((long) kind << 32) + error;
        for (int i = 0; i < facets.length; i++) {
            mixed = HashCommon.mix(mixed + Facets.key(along(facets[i], 0), along(facets[i], 1), along(facets[i], 2)));
            mixed = HashCommon.mix(mixed + colours[i / 3]);
        }
        this.digest = mixed;
    }

    /** Whether its facets stand for a scatter of things, such as leaves, of which only the cover and the colour count. */
    boolean isLoose() {
        return error % 2 == 1;
    }

    /** How much each facet hides of what is behind it. */
    double opacity() {
        return isLoose() ? 1 - (error % LOOSE_ERROR_STEP - 1.0) / LOOSE_ERROR_STEP : 1;
    }

    /** The error of a loose shape that is about that far from its model. */
    static int looseError(int steps, double opacity) {
        int clearness = (int) Math.min(LOOSE_ERROR_STEP - 2, 2 * Math.round((1 - opacity) * LOOSE_ERROR_STEP / 2));
        return steps - steps % LOOSE_ERROR_STEP + clearness + 1;
    }

    /** As the shape of a model, which is of a kind of its own. */
    Shape asModel() {
        return new Shape(Long.hashCode(digest), error, corners, facets, colours);
    }

    int corners() {
        return corners.length / 3;
    }

    int facets() {
        return colours.length;
    }

    int corner(int facet, int which) {
        return facets[3 * facet + which];
    }

    int along(int corner, int axis) {
        return corners[3 * corner + axis];
    }

    Vector3d position(int corner, Vector3d into) {
        return into.set(corners[3 * corner], corners[3 * corner + 1], corners[3 * corner + 2]);
    }

    /** Writes the nine numbers of a facet's corners. */
    double[] triangle(int facet, double[] into) {
        for (int i = 0; i < Triangles.NUMBERS; i++) {
            into[i] = along(corner(facet, i / 3), i % 3);
        }
        return into;
    }

    /** 0xRRGGBB in sRGB, perhaps marked as {@link #TWO_SIDED}. */
    int colour(int facet) {
        return colours[facet];
    }

    boolean isTwoSided(int facet) {
        return (colours[facet] & TWO_SIDED) != 0;
    }

    /** About how much of the heap it takes. */
    int bytes() {
        return 256 + 2 * corners.length + 2 * facets.length + 4 * colours.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Shape that
                        && digest == that.digest
                        && Arrays.equals(corners, that.corners)
                        && Arrays.equals(facets, that.facets)
                        && Arrays.equals(colours, that.colours));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(digest);
    }
}
