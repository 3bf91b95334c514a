package dev.vicinity.ground.internal.stamp;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** A road, as straight pieces in a tree of their bounds, so that a place costs only the pieces near it. */
final class Bed extends Imprint {
    /**
     * From one corner of the centre line to the next.
     *
     * @param backX with {@code backZ}, the way of the piece before it; 0 for the first
     * @param margin how far from it the ground can be changed
     */
    private record Piece(
            double x,
            double y,
            double z,
            double wayX,
            double rise,
            double wayZ,
            double backX,
            double backZ,
            boolean isLast,
            double margin)
            implements GroundArea {
        /** Where a place lies along it, from 0 at its start to 1 at its end. */
        double along(double placeX, double placeZ) {
            double squared = wayX * wayX + wayZ * wayZ;
            return squared == 0 ? 0 : ((placeX - x) * wayX + (placeZ - z) * wayZ) / squared;
        }

        /** Whether the road comes no nearer to a place just before this piece, or just after it. */
        boolean isNearest(double placeX, double placeZ, double along) {
            return along < 0 ? (placeX - x) * backX + (placeZ - z) * backZ >= 0 : along <= 1 || isLast;
        }

        Stamp.Bounds bounds() {
            return widened(
                    new Stamp.Bounds(
                            Math.min(x, x + wayX), Math.min(z, z + wayZ), Math.max(x, x + wayX), Math.max(z, z + wayZ)),
                    margin);
        }

        @Override
        public boolean meets(double minX, double minZ, double maxX, double maxZ) {
            double aside = ((minX + maxX) / 2 - x) * wayZ - ((minZ + maxZ) / 2 - z) * wayX;
            double most =
                    (Math.abs(wayZ) * (maxX - minX) + Math.abs(wayX) * (maxZ - minZ)) / 2 + margin * length(wayX, wayZ);
            return meet(bounds(), minX, minZ, maxX, maxZ) && !(Math.abs(aside) > most);
        }
    }

    /** What the pieces near one sample make of it. */
    private static final class Sample {
        double nearest = Double.POSITIVE_INFINITY;
        double nearestHeight;
        double weight;
        double pull;
        double pulledHeight;
    }

    private final Stamp.Road road;
    private final List<Piece> pieces = new ArrayList<>();

    /** Node 1 is around all the pieces, and the children of node n, around half of its own each, are 2n and 2n + 1. */
    private final Stamp.Bounds[] tree;

    private final double lowest;

    Bed(StoredStamp stored, Stamp.Road road, double spacing) {
        super(stored, road, spacing, road.color());
        this.road = road;
        List<Stamp.Point> line = road.centreLine();
        for (int i = 0; i < Math.max(1, line.size() - 1); i++) {
            Stamp.Point back = line.get(Math.max(0, i - 1));
            Stamp.Point from = line.get(i);
            Stamp.Point to = line.get(Math.min(i + 1, line.size() - 1));
            pieces.add(new Piece(
                    from.x(),
                    height(from),
                    from.z(),
                    to.x() - from.x(),
                    height(to) - height(from),
                    to.z() - from.z(),
                    from.x() - back.x(),
                    from.z() - back.z(),
                    i >= line.size() - 2,
                    road.width() / 2 + margin(road.falloff())));
        }
        lowest = line.stream().mapToDouble(Bed::height).min().orElseThrow();
        tree = new Stamp.Bounds[4 * Integer.highestOneBit(pieces.size())];
        enclose(1, 0, pieces.size());
    }

    @Override
    Stamp.Bounds reach() {
        return tree[1];
    }

    @Override
    public boolean meets(double minX, double minZ, double maxX, double maxZ) {
        return anyNear(
                1,
                0,
                pieces.size(),
                new Stamp.Bounds(minX, minZ, maxX, maxZ),
                piece -> piece.meets(minX, minZ, maxX, maxZ));
    }

    /** Where the banks of two stretches meet, as in a hairpin, each pulls the harder the nearer it is, so that no cliff parts them. */
    @Override
    double shape(double x, double z, double before) {
        Sample sample = new Sample();
        anyNear(1, 0, pieces.size(), new Stamp.Bounds(x, z, x, z), piece -> {
            add(piece, x, z, sample);
            return false;
        });
        return sample.weight == 1 || sample.pull == 0
                ? blend(before, sample.nearestHeight, sample.weight)
                : blend(before, sample.pulledHeight / sample.pull, sample.weight);
    }

    @Override
    boolean covers(double x, double z) {
        return distance(x, z, 0) <= road.width() / 2 + road.falloff();
    }

    @Override
    double paints(double x, double z, double apart) {
        // The diagonal of a square, or the edge of a road that crosses the triangles' long sides would be jagged.
        double blur = Math.sqrt(2) * apart;
        double out = distance(x, z, blur / 2);
        return share(out - road.width() / 2, out + road.width() / 2, blur);
    }

    @Override
    double lowest() {
        return lowest;
    }

    /** Where it differs from another version of the road. Moving one point of a long road changes only the pieces near it. */
    GroundArea apartFrom(Bed bed) {
        if (bed.stored.order() != stored.order()
                || bed.road.width() != road.width()
                || bed.road.falloff() != road.falloff()
                || !Objects.equals(bed.road.color(), road.color())) {
            return this;
        }
        Set<Piece> own = new HashSet<>(pieces);
        bed.pieces.forEach(own::remove);
        return (minX, minZ, maxX, maxZ) -> anyNear(
                1,
                0,
                pieces.size(),
                new Stamp.Bounds(minX, minZ, maxX, maxZ),
                piece -> piece.meets(minX, minZ, maxX, maxZ) && own.contains(piece));
    }

    private void add(Piece piece, double x, double z, Sample sample) {
        double along = piece.along(x, z);
        double share = Math.max(0, Math.min(along, 1));
        double outX = x - piece.x - share * piece.wayX;
        double outZ = z - piece.z - share * piece.wayZ;
        double out = length(outX, outZ);
        double height = piece.y + share * piece.rise;
        if (out < sample.nearest) {
            sample.nearest = out;
            sample.nearestHeight = height;
        }
        double weight = weight(out - road.width() / 2, outX / out, outZ / out, road.falloff());
        sample.weight = Math.max(sample.weight, weight);
        if (weight < 1 && piece.isNearest(x, z, along)) {
            sample.pull += weight / (1 - weight);
            sample.pulledHeight += height * weight / (1 - weight);
        }
    }

    /** To the centre line; infinite if that is further than its margin and some more. */
    private double distance(double x, double z, double more) {
        double[] least = {Double.POSITIVE_INFINITY};
        anyNear(1, 0, pieces.size(), new Stamp.Bounds(x - more, z - more, x + more, z + more), piece -> {
            double share = Math.max(0, Math.min(piece.along(x, z), 1));
            least[0] = Math.min(least[0], length(x - piece.x - share * piece.wayX, z - piece.z - share * piece.wayZ));
            return false;
        });
        return least[0];
    }

    private boolean anyNear(int node, int first, int end, Stamp.Bounds area, Predicate<Piece> test) {
        if (!meet(tree[node], area.minX(), area.minZ(), area.maxX(), area.maxZ())) {
            return false;
        }
        int middle = (first + end) / 2;
        return end - first == 1
                ? test.test(pieces.get(first))
                : anyNear(2 * node, first, middle, area, test) || anyNear(2 * node + 1, middle, end, area, test);
    }

    private void enclose(int node, int first, int end) {
        if (end - first == 1) {
            tree[node] = pieces.get(first).bounds();
        } else {
            enclose(2 * node, first, (first + end) / 2);
            enclose(2 * node + 1, (first + end) / 2, end);
            tree[node] = union(tree[2 * node], tree[2 * node + 1]);
        }
    }

    private static double height(Stamp.Point point) {
        return requireNonNull(point.y());
    }
}
