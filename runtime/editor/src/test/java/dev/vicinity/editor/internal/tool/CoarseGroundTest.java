package dev.vicinity.editor.internal.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class CoarseGroundTest {
    private int asked;

    @Test
    void itFollowsASlopeAndTakesEachSampleOnce() {
        CoarseGround ground = new CoarseGround(
                (x, z) -> {
                    asked++;
                    return 3 * x - z;
                },
                2);
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            double x = random.nextDouble(-10, 10);
            double z = random.nextDouble(-10, 10);

            assertThat(ground.groundAt(x, z)).isCloseTo(3 * x - z, within(1e-9));
        }
        assertThat(asked).isEqualTo(11 * 11);
    }

    @Test
    void itHasNoHeightWhereThereIsNoTerrain() {
        assertThat(new CoarseGround((x, z) -> Double.NaN, 2).groundAt(1, 1)).isNaN();
    }
}
