package dev.vicinity.player.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A drive over the seam of a world with coarse, stacked, persistent and generated layers. */
class MeterTest {
    private static final int PERIOD = 1024;

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final Streaming streaming = world.streaming();
    private Meter meter;

    @BeforeEach
    void drive() {
        streaming.configure(new Settings().cellSize(16).wrap(PERIOD, 0));
        streaming.setLayer("hills", new LayerSettings().level(2).minRadius(10));
        streaming.setLayer("caves", new LayerSettings().cellHeight(16));
        streaming.setLayer("sky", new LayerSettings().persistent(true));
        for (int x = 0; x < PERIOD; x += 16) {
            streaming.add(List.of(EntityRecord.named("cave").at(x, -90, 1)), new Filing().layer("caves"));
            streaming.add(List.of(EntityRecord.named("hill").at(x, 0, 70)), new Filing().layer("hills"));
        }
        streaming.generate(
                "woods",
                plot -> List.of(EntityRecord.named("tree").at(plot.minX(), 0, plot.minZ())),
                new GeneratorOptions());
        StreamingPoint car = streaming.addSource(new Vector3d(700, 0, 1), Radii.of(100, 110));
        meter = new Meter(world, new Demands(50, Map.of(), null));
        for (int x = 700; x < 1400; x += 2) {
            car.setPosition(new Vector3d(x % PERIOD, 0, 1));
            if (x == 900) {
                streaming.add(List.of(EntityRecord.named("sun").at(x, 0, 1)), new Filing().layer("sky"));
            }
            world.step(1.0 / 60);
        }
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void theSeamIsNoTeleportAndNothingLandsCloseBy() {
        Figures figures = meter.figures(Duration.ZERO);
        assertThat(meter.traces.strokes()).extracting(Traces.Stroke::resumed).containsExactly(false, true);
        assertThat(figures.layers()).extracting(Figures.LayerPopIn::layer).containsExactly("caves", "hills", "woods");
        assertThat(figures.popIn().nearestMetres()).isGreaterThan(75);
        assertThat(figures.diagnose()).isEmpty();
        assertThat(meter.faults()).isEmpty();
    }

    @Test
    void generatedCellsThatAreGoneAreRememberedForTheMap() {
        assertThat(streaming.explain("50:0", "woods").reason()).isEqualTo("not-generated");
        assertThat(meter.visited).containsEntry(List.of("woods", "50:0"), 1L);
    }

    @Test
    void aShiftedWorldHasItsCellsAndItsSeamAtTheOrigin() {
        try (Vicinity shifted = new Vicinity(new DesktopAssetManager(true))) {
            shifted.streaming()
                    .configure(new Settings().cellSize(16).wrap(PERIOD, 0).gridOrigin(100, -5));
            shifted.streaming().setLayer("hills", new LayerSettings().level(2));
            Layout layout = new Layout(shifted.streaming());
            assertThat(layout.square("hills", "1:-1")).isEqualTo(new Square(196, -37, 64));
            assertThat(layout.onMap(new Vector3d(99, 0, -9))).isEqualTo(new Vector2d(99 + PERIOD, -9));
        }
    }

    @Test
    void aSearchKeepsARingBeyondTheMinimumRadius() {
        Survey survey = new Survey(new Demands(50, Map.of(), null));
        survey.look(streaming);
        Setting setting = survey.setting(streaming, List.of());
        assertThat(setting.dials()).singleElement().satisfies(dial -> {
            assertThat(dial.layers()).containsExactlyInAnyOrder("caves", "hills", "woods");
            assertThat(setting.with(dial, 5).radius(dial)).isEqualTo(10 + 64);
        });
    }
}
