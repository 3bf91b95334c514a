package dev.vicinity.inspector.internal.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.inspector.internal.draw.Box;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MapLensTest {
    private final MapLens lens = new MapLens();

    @BeforeEach
    void farFromTheOrigin() {
        lens.setFrame(400, 200, 10);
        lens.span(400);
        lens.centreOn(1e9, -1e9);
    }

    @Test
    void itIsTheViewFromAboveAndNotItsMirror() {
        assertThat(lens.box(1e9, -1e9, 1e9 + 10, -1e9 + 20)).isEqualTo(new Box(190, 80, 10, 20));
    }

    @Test
    void whatIsUnderThePointerStaysThere() {
        double x = lens.worldX(30);
        double z = lens.worldZ(170);
        lens.zoom(3, 30, 170);
        lens.pan(5, -7);
        assertThat(lens.across(x)).isCloseTo(35, within(1e-3));
        assertThat(lens.down(z)).isCloseTo(163, within(1e-3));
    }

    @Test
    void itNeverShowsMoreThanItsLimitOfCells() {
        lens.zoom(1e-6, 0, 0);
        assertThat(400 * lens.metresPerPoint()).isEqualTo(10 * MapLens.MOST_CELLS_ACROSS);
        assertThat(lens.roundMetresWithin(80)).isEqualTo(200);
    }

    @Test
    void aRingGrowsInPlaceUntilItNoLongerFits() {
        lens.keepInSight(90);
        assertThat(lens.metresPerPoint()).isEqualTo(1);
        lens.keepInSight(150);
        assertThat(150 / lens.metresPerPoint()).isBetween(40.0, 100.0);
    }
}
