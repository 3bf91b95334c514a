package dev.vicinity.ground.internal.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class ConvexHullTest {
    private final Random random = new Random(3);

    @Test
    void itHoldsAllPointsHoweverManyShareAPlaneOrAPlace() {
        for (int round = 0; round < 100; round++) {
            int steps = 2 + round % 7;
            List<Vector3d> points = IntStream.range(0, 1 + random.nextInt(60))
                    .mapToObj(i -> new Vector3d(random.nextInt(steps), random.nextInt(steps), random.nextInt(steps))
                            .sub(4, 4, 4)
                            .div(8))
                    .toList();
            for (List<Vector3dc> face : QuickHull.facesAround(floats(points.size(), points::get), 1024)) {
                Vector3d out = face.get(1)
                        .sub(face.get(0), new Vector3d())
                        .cross(face.get(2).sub(face.get(0), new Vector3d()))
                        .normalize();
                assertThat(points).allMatch(point -> out.dot(point) - out.dot(face.get(0)) < 1e-9);
            }
        }
    }

    @Test
    void aBoxAtAnyAngleHasItsCentreEvenIfItIsASheetOrALine() {
        double[] sides = {0, 1e-4, 0.003, 0.03, 0.5};
        float[] cube = ConvexHull.CUBE.corners().toFloatArray();
        for (int round = 0; round < 250; round++) {
            Quaterniond turn = new Quaterniond()
                    .rotationTo(new Vector3d(1, 0, 0), onASphere())
                    .rotateX(round);
            Vector3d size = new Vector3d(0.8, sides[round % 5], sides[round / 5 % 5]);
            MassProperties mass = ConvexHull.around(floats(
                            8,
                            i -> turn.transform(new Vector3d(cube[3 * i], cube[3 * i + 1], cube[3 * i + 2]).mul(size))))
                    .mass();
            assertThat(mass.centre().length()).as("round %d", round).isLessThan(0.002);
            assertThat(mass.volume())
                    .isBetween(0.99 * size.x * size.y * size.z, size.x * (size.y + 0.002) * (size.z + 0.002));
        }
    }

    @Test
    void aFineBallKeepsItsVolumeWithFewCorners() {
        ConvexHull hull = ConvexHull.around(floats(40_000, i -> onASphere()));
        assertThat(hull.corners().size()).isEqualTo(3 * 1024);
        assertThat(hull.mass().volume()).isCloseTo(Math.PI / 6, within(0.005));
        assertThat(hull.mass().centre().length()).isLessThan(1e-3);
    }

    private Vector3d onASphere() {
        return new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).normalize(0.5);
    }

    private static float[] floats(int count, IntFunction<Vector3d> points) {
        float[] floats = new float[3 * count];
        for (int i = 0; i < count; i++) {
            Vector3d point = points.apply(i);
            for (int axis = 0; axis < 3; axis++) {
                floats[3 * i + axis] = (float) point.get(axis);
            }
        }
        return floats;
    }
}
