package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** Some of a model's triangles, either its solid ones or those with gaps, on a grid of their own. It copies none. */
final class Portion {
    /** What hangs together is cut out if more than this share of it is gaps. Less is glass, or a stray texel. */
    private static final double FEWEST_GAPS = 0.1;

    private static final int SAMPLES_FOR_GAPS = 16_384;
    private static final int MOST_SAMPLES_OF_A_TRIANGLE = 128;

    interface Visitor {
        /** The corners are in steps of the grid, and the visitor's to change. False ends the visit. */
        boolean visit(Sheet sheet, int triangle, double[] corners);
    }

    private record Chosen(Sheet sheet, BitSet triangles) {}

    private final List<Chosen> chosen = new ArrayList<>();
    private final Vector3d least = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d most = new Vector3d(Double.NEGATIVE_INFINITY);
    private double area;
    private long triangles;

    /** Gives each triangle of a model to one of the two. */
    static void divide(List<? extends Sheet> sheets, Portion solid, Portion cutOut) {
        long doubtful = sheets.stream()
                .filter(Sheet::mayHaveGaps)
                .mapToLong(Sheet::triangles)
                .sum();
        int samples = (int) Math.max(4, Math.min(MOST_SAMPLES_OF_A_TRIANGLE, SAMPLES_FOR_GAPS / (doubtful + 1)));
        for (Sheet sheet : sheets) {
            BitSet withGaps = sheet.mayHaveGaps() ? withGaps(sheet, samples) : new BitSet();
            BitSet without = new BitSet();
            without.set(0, sheet.triangles());
            without.andNot(withGaps);
            solid.add(sheet, without);
            cutOut.add(sheet, withGaps);
        }
    }

    boolean isEmpty() {
        return !(area > 0 && step() > 0 && Double.isFinite(area()));
    }

    long triangles() {
        return triangles;
    }

    /** In square steps. */
    double area() {
        return area / step() / step();
    }

    /** In steps. */
    Vector3d size() {
        return most.sub(least, new Vector3d()).div(step());
    }

    /** The length of a step in the model's space. */
    double step() {
        return Math.max(most.x - least.x, Math.max(most.y - least.y, most.z - least.z)) / Shape.GRID;
    }

    /** From the grid to the model's space. */
    Matrix4x3d place() {
        return new Matrix4x3d().translation(middle()).scale(step());
    }

    /** Whether the visit came to its end. */
    boolean visit(Visitor visitor) {
        Vector3d middle = middle();
        double steps = 1 / step();
        double[] corners = new double[Triangles.NUMBERS];
        for (Chosen each : chosen) {
            for (int i = each.triangles().nextSetBit(0);
                    i >= 0;
                    i = each.triangles().nextSetBit(i + 1)) {
                each.sheet().corners(i, corners);
                for (int at = 0; at < Triangles.NUMBERS; at += 3) {
                    corners[at] = (corners[at] - middle.x) * steps;
                    corners[at + 1] = (corners[at + 1] - middle.y) * steps;
                    corners[at + 2] = (corners[at + 2] - middle.z) * steps;
                }
                if (!visitor.visit(each.sheet(), i, corners)) {
                    return false;
                }
            }
        }
        return true;
    }

    private Vector3d middle() {
        return least.add(most, new Vector3d()).div(2);
    }

    private void add(Sheet sheet, BitSet its) {
        double[] corners = new double[Triangles.NUMBERS];
        Vector3d corner = new Vector3d();
        for (int i = its.nextSetBit(0); i >= 0; i = its.nextSetBit(i + 1)) {
            sheet.corners(i, corners);
            double own = Triangles.area(corners);
            if (!(own > 0 && Double.isFinite(own))) {
                its.clear(i);
                continue;
            }
            area += own;
            triangles++;
            for (int at = 0; at < Triangles.NUMBERS; at += 3) {
                least.min(corner.set(corners[at], corners[at + 1], corners[at + 2]));
                most.max(corner);
            }
        }
        chosen.add(new Chosen(sheet, its));
    }

    /** It goes by islands, since a trunk and its leaves often share a mesh and a material. */
    private static BitSet withGaps(Sheet sheet, int count) {
        Islands islands = new Islands(sheet.vertices());
        for (int i = 0; i < sheet.triangles(); i++) {
            islands.join(sheet.vertex(i, 0), sheet.vertex(i, 1), sheet.vertex(i, 2));
        }
        float[] excess = new float[sheet.vertices()];
        double[] corners = new double[Triangles.NUMBERS];
        Samples samples = new Samples();
        for (int i = 0; i < sheet.triangles(); i++) {
            sheet.corners(i, corners);
            samples.read(sheet, i, Samples.WHOLE, count, 0);
            excess[islands.of(sheet.vertex(i, 0))] += (float) ((samples.gaps - FEWEST_GAPS) * Triangles.area(corners));
        }
        BitSet found = new BitSet();
        for (int i = 0; i < sheet.triangles(); i++) {
            found.set(i, excess[islands.of(sheet.vertex(i, 0))] > 0);
        }
        return found;
    }
}
