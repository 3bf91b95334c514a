package dev.vicinity.player.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Vicinity;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Timeline.Slice;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What a meter keeps of a long run is small, and still holds the worst of it. */
class BoundsTest {
    private static final int FRAMES = 200_000;

    @Test
    void aTimelineKeepsOneBadFrame() {
        Timeline timeline = new Timeline();
        for (int frame = 0; frame < FRAMES; frame++) {
            boolean bad = frame == 1234;
            timeline.add(new Slice(frame, bad ? 9 : 1, 1, 1, 1, 1, spot(bad ? 3 : 90)));
        }
        assertThat(timeline.slices()).hasSizeBetween(Timeline.MOST_SLICES / 2, Timeline.MOST_SLICES);
        assertThat(timeline.slices())
                .filteredOn(slice -> slice.bytes() == 9)
                .singleElement()
                .satisfies(slice -> {
                    assertThat(slice.nearest().metres()).isEqualTo(3);
                    assertThat(slice.seconds()).isBetween(700.0, 1234.0);
                });
    }

    @Test
    void aTraceKeepsItsEndsAndItsBreaks() {
        Layout layout;
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            layout = new Layout(world.streaming());
        }
        Traces traces = new Traces();
        for (int frame = 0; frame <= FRAMES; frame++) {
            SourceInfo source = new SourceInfo(
                    "a",
                    new Vector3d(frame, 0, 0),
                    1,
                    2,
                    3,
                    4,
                    true,
                    false,
                    null,
                    null,
                    null,
                    "include",
                    null,
                    0,
                    0,
                    "circle",
                    0,
                    null);
            traces.add(List.of(source), layout, each -> each.position().x() == 500);
        }
        assertThat(traces.strokes()).hasSize(2);
        assertThat(traces.strokes().get(0).points()).startsWith(new Vector2d()).endsWith(new Vector2d(499, 0));
        assertThat(traces.strokes().get(1).points())
                .hasSizeBetween(Traces.MOST_POINTS / 4, Traces.MOST_POINTS)
                .endsWith(new Vector2d(FRAMES, 0));
    }

    @Test
    void thePercentileIsRightToThreeDigits() {
        Landings landings = new Landings();
        assertThat(landings.popIn().fifthPercentileMetres()).isNull();
        for (int i = 2000; i > 0; i--) {
            landings.add(spot(1000 + i * 2.37));
        }
        assertThat(landings.popIn().nearestMetres()).isEqualTo(1002.37);
        assertThat(landings.popIn().fifthPercentileMetres()).isEqualTo(1230);
    }

    private static Spot spot(double metres) {
        return new Spot(metres, 0, 0, 0, "layer", "source", "name");
    }
}
