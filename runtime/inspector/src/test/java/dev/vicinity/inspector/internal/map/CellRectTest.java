package dev.vicinity.inspector.internal.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.Config;
import org.junit.jupiter.api.Test;

class CellRectTest {
    @Test
    void aDragSnapsToTheBordersOfAShiftedGrid() {
        CellSquares squares = new CellSquares(10, new Config.GridOrigin(-35, 2.5));
        CellRect dragged = CellRect.between(-36, 3, -20, 2, squares);
        assertThat(dragged).isEqualTo(new CellRect(-1, -1, 1, 0));
        assertThat(dragged.area(squares)).isEqualTo(new CellEvent.Square(-45, -7.5, -15, 12.5));
    }
}
