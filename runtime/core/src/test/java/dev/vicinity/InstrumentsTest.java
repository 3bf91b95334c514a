package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.info.MapCell;
import dev.vicinity.info.StepInfo;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What tools ask of the kernel: the map, held regions, the report of a step and the slow disk. */
class InstrumentsTest {
    private final Rig rig = new Rig();
    private final Streaming streaming = rig.streaming;

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aHeldRegionLoadsExactlyTheCellsThatItOverlaps() {
        road(10);
        streaming.deriveProxies(new ProxyOptions());
        streaming.configure(new Settings().proxyRadius(1000));
        Runnable letGo = streaming.hold(new CellEvent.Square(128, -500, 320, 10));
        streaming.flush();
        assertThat(rig.entities.findAll("*")).extracting(Entity::name).containsExactlyInAnyOrder("r2", "r3", "r4");
        assertThat(streaming.explain("3:0", null).reason()).isEqualTo("held");
        assertThat(streaming.sources()).isEmpty();
        letGo.run();
        streaming.flush();
        assertThat(rig.count("*")).isZero();
    }

    @Test
    void theMapOfAnOpenWorldNeverWaitsAndFillsIn(@TempDir Path folder) {
        road(200);
        streaming.bake(folder.resolve("road.world"));
        streaming.clear();
        streaming.open(folder.resolve("road.world"));
        rig.visit(rig.source(0, 0), 0, 0);
        int waits = rig.worker.waits;

        CellEvent.Square area = new CellEvent.Square(64, 0, 64 * 150 - 1, 1);
        assertThat(streaming.map(area, null)).hasSizeLessThan(20);
        rig.worker.run(100);
        List<MapCell> cells = streaming.map(area, null);
        assertThat(cells)
                .extracting(MapCell::x)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(1, 150).boxed().toList());
        assertThat(cells)
                .filteredOn(cell -> cell.state() == CellState.RESIDENT)
                .extracting(MapCell::x)
                .containsExactly(1);
        assertThat(streaming.map(area, "other")).isEmpty();
        assertThat(rig.worker.waits).isEqualTo(waits);
    }

    @Test
    void aStepReportsWhatLandedHowNearAndWhatWasWasted() {
        road(2);
        List<StepInfo> steps = new ArrayList<>();
        Runnable cancel = streaming.onStep(steps::add);
        rig.nanosPerReading = 1_000_000;
        StreamingPoint source = rig.source(-30, 40).setName("eye");
        streaming.step();
        assertThat(steps.get(0).millis()).isEqualTo(1);
        assertThat(steps.get(0).landings())
                .extracting(StepInfo.Landing::name, StepInfo.Landing::source, each -> Math.round(each.distance()))
                .containsExactly(tuple("r0", "eye", 50L), tuple("r1", "eye", 102L));

        rig.visit(source, -5000, 0);
        rig.visit(source, -100, 0);
        assertThat(steps.stream().mapToLong(StepInfo::wastedLoads).sum()).isEqualTo(1);
        cancel.run();
        steps.clear();
        streaming.step();
        assertThat(steps).isEmpty();
    }

    @Test
    void aSlowDiskServesOneReadAtATimeInFramesAlone() {
        road(20);
        rig.world.delayReads(Duration.ofSeconds(1));
        StreamingPoint source = rig.source(32, 0);
        List<Integer> standing = new ArrayList<>();
        for (int frame = 0; frame < 7; frame++) {
            rig.world.step(0.5);
            standing.add(rig.count("*"));
        }
        assertThat(standing).containsExactly(0, 0, 1, 1, 2, 2, 3);
        rig.visit(source, 672, 0);
        assertThat(rig.count("*")).isEqualTo(5);
    }

    @Test
    void aFailedCellIsExplainedAndDiagnosedWithItsCause() {
        streaming.add(List.of(Rig.rock("rock", 0, 0)), Rig.vfs());
        rig.disk.unreadable = address -> true;
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(streaming.explain("0:0", null).text()).contains("could not be read", "bad sector");
        assertThat(streaming.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("failed-cell");
            assertThat(finding.text()).contains("Cell 0:0", "bad sector");
        });
    }

    private void road(int cells) {
        streaming.add(IntStream.range(0, cells)
                .mapToObj(i -> Rig.rock("r" + i, 64.0 * i, 0))
                .toList());
    }
}
