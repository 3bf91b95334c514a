package dev.vicinity.navigation;

import static dev.vicinity.navigation.Yard.at;
import static dev.vicinity.navigation.Yard.box;
import static dev.vicinity.navigation.Yard.end;
import static dev.vicinity.navigation.Yard.length;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.space.Placement;
import dev.vicinity.navigation.NavPath.Result;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dtowns.seeds=COUNT} tries more. */
class RandomTownsTest {
    private static final int SIDE = 96;
    private static final int BOXES = 70;
    private static final int PATHS = 150;

    /** The least and the most that the mesh keeps from a wall. */
    private static final double NARROWEST_BERTH = 0.2;

    private static final double WIDEST_BERTH = 0.62;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("towns.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPathIsClearAndShortWhateverStands(int seed) {
        Random dice = new Random(new SplittableRandom(seed).nextLong());
        List<EntityRecord> town = new ArrayList<>(List.of(box(SIDE / 2.0, -0.1, SIDE / 2.0, SIDE, 0.2, SIDE)));
        while (town.size() <= BOXES) {
            boolean isWall = dice.nextInt(3) == 0;
            town.add(box(
                            dice.nextDouble(8, SIDE - 8),
                            2,
                            dice.nextDouble(8, SIDE - 8),
                            isWall ? 0.2 : dice.nextDouble(0.5, 8),
                            4,
                            dice.nextDouble(1, isWall ? 25 : 8))
                    .rotated(new Quaterniond().rotateY(dice.nextBoolean() ? 0 : dice.nextDouble(Math.PI))));
        }
        List<Transform> boxes = town.stream().map(EntityRecord::transform).toList();
        WholeMesh whole = new WholeMesh(boxes);
        SightLines exact = new SightLines(boxes.subList(1, boxes.size()));
        try (Yard yard = new Yard();
                Yard solid = new Yard()) {
            solid.source.remove();
            town.forEach(solid::spawn);
            yard.streaming.configure(
                    new Settings().cellSize(dice.nextInt(10, 70)).gridOrigin(dice.nextInt(30), 0));
            List<Consumer<EntityRecord>> ways = List.of(yard::spawn, yard::add, yard::addUnseen);
            town.forEach(record -> ways.get(dice.nextInt(3)).accept(record));
            yard.reach(140);
            int compared = 0;
            for (int i = 0; i < PATHS; i++) {
                if (i % 10 == 0) {
                    yard.source.setPosition(anywhere(dice));
                    yard.flush();
                }
                Vector3d from = yard.nav.nearest(anywhere(dice));
                Vector3d to = anywhere(dice);
                NavPath path = yard.nav.path(from, to);
                checkClear(path, solid, boxes.subList(1, boxes.size()));
                if (from.y < 1) {
                    boolean isThere =
                            path.result() == Result.COMPLETE && end(path).distance(to) < 0.01;
                    double length = isThere ? length(path) : Double.POSITIVE_INFINITY;
                    assertThat(length).as("from %s to %s", from, to).isLessThanOrEqualTo(1.01 * exact.length(from, to));
                    double onWhole = whole.length(from, to);
                    if (isThere && Double.isFinite(onWhole)) {
                        assertThat(length).as("from %s to %s", from, to).isLessThanOrEqualTo(1.05 * onWhole);
                        compared++;
                    }
                }
            }
            assertThat(compared).isGreaterThan(PATHS / 3);
        }
    }

    private static Vector3d anywhere(Random dice) {
        return at(dice.nextDouble(2, SIDE - 2), dice.nextDouble(2, SIDE - 2));
    }

    private static void checkClear(NavPath path, Yard solid, List<Transform> boxes) {
        for (int i = 1; i < path.corners().size(); i++) {
            Vector3d from = path.corners().get(i - 1).add(0, 0.9, 0, new Vector3d());
            Vector3d to = path.corners().get(i).add(0, 0.9, 0, new Vector3d());
            assertThat(solid.ground.physics().raycast(from, to))
                    .as("from %s to %s", from, to)
                    .isNull();
            double berth = boxes.stream()
                    .mapToDouble(box -> distance(from, to, box))
                    .min()
                    .orElseThrow();
            assertThat(from.y > 1 ? 1 : berth).as("from %s to %s", from, to).isGreaterThan(NARROWEST_BERTH);
        }
    }

    /** Across the ground, from a line that does not cross a box to that. */
    private static double distance(Vector3dc from, Vector3dc to, Transform box) {
        Matrix4x3d place = Placement.of(box).matrix();
        double least = Double.POSITIVE_INFINITY;
        Vector3d before = place.transformPosition(new Vector3d(0.5, 0, -0.5));
        for (int i = 0; i < 4; i++) {
            Vector3d corner = place.transformPosition(new Vector3d(i < 2 ? -0.5 : 0.5, 0, i % 3 == 0 ? -0.5 : 0.5));
            least = Math.min(least, Line2D.ptSegDist(from.x(), from.z(), to.x(), to.z(), corner.x, corner.z));
            least = Math.min(least, Line2D.ptSegDist(before.x, before.z, corner.x, corner.z, to.x(), to.z()));
            before = corner;
        }
        return least;
    }

    /** The true shortest ways round the boxes, each widened by more than the mesh keeps clear. */
    private static final class SightLines {
        private final List<Matrix4x3d> intoBoxes = new ArrayList<>();
        private final List<Vector3dc> corners = new ArrayList<>();
        private final double[][] between;

        SightLines(List<Transform> boxes) {
            for (Transform box : boxes) {
                Matrix4x3d wide = Placement.of(
                                box.withScale(box.sx() + 2 * WIDEST_BERTH, 9, box.sz() + 2 * WIDEST_BERTH))
                        .matrix();
                intoBoxes.add(wide.invert(new Matrix4x3d()));
                for (int i = 0; i < 4; i++) {
                    corners.add(
                            wide.transformPosition(new Vector3d(1.001 * ((i & 1) - 0.5), 0, 1.001 * ((i >> 1) - 0.5)))
                                    .mul(1, 0, 1));
                }
            }
            corners.removeIf(
                    corner -> Math.min(corner.x(), corner.z()) < 1 || Math.max(corner.x(), corner.z()) > SIDE - 1);
            between = corners.stream().map(this::straightFrom).toArray(double[][]::new);
        }

        double length(Vector3dc from, Vector3dc to) {
            double[] reached = straightFrom(from);
            double[] rest = straightFrom(to);
            double least = straight(from, to);
            Set<Integer> open = IntStream.range(0, reached.length).boxed().collect(Collectors.toSet());
            while (!open.isEmpty()) {
                int next = Collections.min(open, Comparator.comparingDouble(i -> reached[i]));
                open.remove(next);
                least = Math.min(least, reached[next] + rest[next]);
                Arrays.setAll(reached, i -> Math.min(reached[i], reached[next] + between[next][i]));
            }
            return least;
        }

        private double[] straightFrom(Vector3dc place) {
            return corners.stream()
                    .mapToDouble(corner -> straight(place, corner))
                    .toArray();
        }

        private double straight(Vector3dc from, Vector3dc to) {
            Rectangle2D unit = new Rectangle2D.Double(-0.5, -0.5, 1, 1);
            Vector3d one = new Vector3d();
            Vector3d other = new Vector3d();
            for (Matrix4x3d into : intoBoxes) {
                into.transformPosition(from, one);
                into.transformPosition(to, other);
                if (unit.intersectsLine(one.x, one.z, other.x, other.z)) {
                    return Double.POSITIVE_INFINITY;
                }
            }
            return from.distance(to);
        }
    }
}
