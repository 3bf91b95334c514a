package dev.vicinity.internal.space;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
    private static final double SIZE = 16;

    @ParameterizedTest
    @ValueSource(ints = {0, -1_000_003, Integer.MAX_VALUE - 30, Integer.MIN_VALUE + 30})
    void findsExactlyTheSquaresWithinARadius(int middle) {
        Random random = new Random(middle);
        Grid<CellKey> grid = new Grid<>(Lattice.of(SIZE).withOrigin(1000.5, -7));
        for (int i = 0; i < 1500; i++) {
            CellKey key = new CellKey(middle + random.nextInt(-30, 31), middle + random.nextInt(-30, 31));
            if (grid.get(key) == null) {
                grid.put(key, key);
            }
        }

        for (int search = 0; search < 100; search++) {
            // Whole halves of a square, so that many squares only just touch the radius.
            double x = SIZE * (middle + random.nextInt(-40, 41) / 2.0);
            double z = SIZE * (middle + random.nextInt(-40, 41) / 2.0);
            double radius = search == 0 ? Double.POSITIVE_INFINITY : SIZE * random.nextInt(40) / 2;
            Map<CellKey, Double> expected = new HashMap<>();
            grid.all().forEach(key -> expected.put(key, key.distanceFrom(x, z, SIZE)));
            expected.values().removeIf(distance -> distance > radius);

            Map<CellKey, Double> found = new HashMap<>();
            grid.near(
                    x + 1000.5,
                    z - 7,
                    radius,
                    (key, distance) -> assertThat(found.put(key, distance)).isNull());

            assertThat(found).isEqualTo(expected);
        }
    }
}
