package dev.vicinity.internal.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.file.NewFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedGridTest {
    @ParameterizedTest
    @ValueSource(ints = {30, 300, Integer.MAX_VALUE})
    void itHoldsWhatASortedMapDoes(int spread) {
        Random random = new Random(spread);
        PackedGrid grid = new PackedGrid();
        FileOrder order = new FileOrder(0);
        Map<CellKey, byte[]> expected = new TreeMap<>(NewFile.ORDER);
        for (int i = 0; i < 4000; i++) {
            CellKey key =
                    i < 2 ? corner(i) : new CellKey(random.nextInt(-spread, spread), random.nextInt(-spread, spread));
            assertThat(grid.get(key)).isEqualTo(expected.get(key));
            if (expected.remove(key) != null) {
                grid.remove(key);
            } else {
                byte[] value = new byte[random.nextInt(256)];
                random.nextBytes(value);
                grid.put(key, value);
                expected.put(key, value);
            }
        }
        expected.keySet().forEach(order::include);
        expected.keySet().forEach(order::include);
        assertThat(order).isEqualTo(List.copyOf(expected.keySet()));

        for (int i = 0; i <= 30; i++) {
            Span span = i == 30
                    ? Span.ALL
                    : Lattice.of(1)
                            .pagesAround(
                                    random.nextInt(-spread, spread), random.nextInt(-spread, spread), spread / 5.0);
            List<CellKey> visited = new ArrayList<>();
            grid.within(span, key -> {
                visited.add(key);
                assertThat(grid.get(key)).isEqualTo(expected.get(key));
                grid.remove(key);
            });
            assertThat(visited)
                    .isEqualTo(expected.keySet().stream()
                            .filter(key -> span.contains(Span.pageOf(key)))
                            .toList());
            visited.forEach(expected::remove);
        }
        assertThat(grid.size()).isZero();
    }

    private static CellKey corner(int number) {
        int end = number == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        return new CellKey(end, end);
    }
}
