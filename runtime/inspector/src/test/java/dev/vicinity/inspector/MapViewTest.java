package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Vicinity;
import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.map.MapContent;
import dev.vicinity.inspector.internal.map.MapLens;
import dev.vicinity.inspector.internal.map.MapState;
import dev.vicinity.inspector.internal.map.MapView;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The map as another tool uses it. */
class MapViewTest {
    @Test
    void aToolPaintsExplainsAndZoomsOutAsItLikes() throws Exception {
        List<Square> painted = new ArrayList<>();
        MapState state = new MapState();
        state.setContent(new MapContent() {
            @Override
            public void paint(Pen pen, MapLens lens, Square area) {
                painted.add(area);
            }

            @Override
            public void paintLegend(Pen pen) {}

            @Override
            public Notice explain(double x, double z) {
                return Notice.of("Here", Math.round(x) + ", " + Math.round(z));
            }

            @Override
            public double mostCellsAcross() {
                return 5000;
            }
        });
        try (Vicinity world = Worlds.meadow("stones")) {
            Game game = new Game(world).open();
            WidgetKit kit = new WidgetKit(game.getAssetManager(), 1000, 720, true);
            MapView map = new MapView(kit, state);
            kit.fillWindow(map.panel);
            map.refresh(world, new Viewpoint(0, 0, 0, 0, 1));
            state.lookAt(700, -300, 1e9);
            map.press(500, 310, 0);
            map.release(500, 310);
            map.refresh(world, new Viewpoint(0, 0, 0, 0, 1));

            Square area = painted.get(painted.size() - 1);
            assertThat(area.maxX() - area.minX()).isCloseTo(50_000, within(1e-3));
            assertThat(map.explanation()).isEqualTo(Notice.of("Here", "700, -300"));
        }
    }
}
