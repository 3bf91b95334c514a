package dev.vicinity.ground.internal.stamp;

import static java.util.Objects.requireNonNull;

import com.jme3.math.ColorRGBA;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The imprints that bear on one area, in the order in which they apply. Its grids go row by row, along ascending axes. */
public final class Touching {
    static final Touching NONE = new Touching(new ArrayList<>());

    private interface Visitor {
        void visit(int sample, double x, double z);
    }

    private final List<Imprint> imprints;
    private final List<Pad> holes = new ArrayList<>(0);

    Touching(List<Imprint> found) {
        imprints = found;
        imprints.sort(Comparator.comparing(imprint -> imprint.stored));
        for (Imprint imprint : imprints) {
            if (imprint instanceof Pad pad && pad.opening != null) {
                holes.add(pad);
            }
        }
    }

    public List<Imprint> list() {
        return imprints;
    }

    /** Those that apply before a stamp. */
    public Touching before(StoredStamp stamp) {
        return new Touching(imprints.stream()
                .filter(imprint -> imprint.stored.compareTo(stamp) < 0)
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    /** The height of one sample, from the one that it has with no stamp. */
    public double shape(double x, double z, double bare) {
        double height = bare;
        for (Imprint imprint : imprints) {
            height = imprint.shape(x, z, height);
        }
        return height;
    }

    /** Does the same for a grid of samples. */
    public void shape(double[] x, double[] z, double[] heights) {
        for (Imprint imprint : imprints) {
            visit(
                    imprint.reach(),
                    x,
                    z,
                    (sample, atX, atZ) -> heights[sample] = imprint.shape(atX, atZ, heights[sample]));
        }
    }

    /** For a grid of vertices that are so far apart: the colour that each is given, times its alpha, and that alpha; null for none. */
    public @Nullable ColorRGBA[] paint(double[] x, double[] z, double apart) {
        @Nullable ColorRGBA[] paint = new ColorRGBA[x.length * z.length];
        for (Imprint imprint : imprints) {
            ColorRGBA colour = imprint.colour();
            if (colour != null) {
                ColorRGBA opaque = colour.clone().setAlpha(1);
                visit(Imprint.widened(imprint.reach(), apart), x, z, (vertex, atX, atZ) -> {
                    float share = (float) imprint.paints(atX, atZ, apart) * colour.a;
                    if (share > 0) {
                        paint[vertex] = Objects.requireNonNullElseGet(paint[vertex], () -> new ColorRGBA(0, 0, 0, 0))
                                .interpolateLocal(opaque, share);
                    }
                });
            }
        }
        return paint;
    }

    /** None of them takes a sample lower than this. */
    public double lowest() {
        return imprints.stream().mapToDouble(Imprint::lowest).min().orElse(Double.POSITIVE_INFINITY);
    }

    public boolean hasHoles() {
        return !holes.isEmpty();
    }

    /** Which samples of a grid lie in a hole. */
    public BitSet inHoles(double[] x, double[] z) {
        BitSet found = new BitSet();
        for (Pad hole : holes) {
            visit(hole.reach(), x, z, (sample, atX, atZ) -> {
                if (requireNonNull(hole.opening).contains(atX, atZ)) {
                    found.set(sample);
                }
            });
        }
        return found;
    }

    /** The triangles of a grid of vertices, less what lies in holes. */
    public CutGrid cut(double[] x, double[] z) {
        return new CutGrid(x, z, holes);
    }

    /** The first place on an ascending axis that is not less than a coordinate. */
    static int firstFrom(double[] axis, double coordinate) {
        int low = 0;
        for (int high = axis.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (axis[middle] < coordinate) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static void visit(Stamp.Bounds bounds, double[] x, double[] z, Visitor visitor) {
        int firstColumn = firstFrom(x, bounds.minX());
        for (int row = firstFrom(z, bounds.minZ()); row < z.length && z[row] <= bounds.maxZ(); row++) {
            for (int column = firstColumn; column < x.length && x[column] <= bounds.maxX(); column++) {
                visitor.visit(row * x.length + column, x[column], z[row]);
            }
        }
    }
}
