package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.info.LayerStats;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.info.TuningOrigins;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuningOriginsTest {
    private static final Knob BUDGET = Knob.world("budget");
    private static final Knob LOAD = Knob.source("guard", "loadRadius");
    private static final Knob UNLOAD = LOAD.beside("unloadRadius");

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final Streaming streaming = world.streaming();

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void theGamesOwnNumbersAreKnownUnderAFileThatWasInForceDuringItsSetUp(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("level.tuning.json");
        TuningFile.write(file, Tuning.EMPTY.with(BUDGET, 900).with(LOAD, 100));
        streaming.setUpUnder(file, () -> {
            streaming.configure(new Settings().budget(40));
            guard(20, 30);
            streaming.flush();
            assertThat(streaming.config().budget()).isEqualTo(900);
        });

        TuningOrigins origins = streaming.tuningOrigins();
        assertThat(origins.defaults().get(BUDGET)).isEqualTo(256);
        assertThat(origins.own())
                .isEqualTo(origins.defaults().with(BUDGET, 40).with(LOAD, 20).with(UNLOAD, 30));
        assertThat(origins.fromFiles())
                .isEqualTo(Tuning.EMPTY.with(BUDGET, 900).with(LOAD, 100).with(UNLOAD, 110));

        assertThat(streaming.untune(Set.of(BUDGET, UNLOAD))).containsExactlyInAnyOrder(BUDGET, LOAD, UNLOAD);
        assertThat(streaming.tuning()).isEqualTo(origins.own());
        assertThat(streaming.tuningOrigins().fromFiles()).isEqualTo(Tuning.EMPTY);
    }

    @Test
    void eachNamesakeGetsItsOwnNumberBackAndALaterOneKeepsIts() {
        guard(20, 30);
        guard(40, 50);
        streaming.applyTuning(Tuning.EMPTY.with(LOAD, 100).with(UNLOAD, 200));
        assertThat(streaming.untune(Set.of(LOAD))).containsExactly(LOAD);
        guard(60, 70);
        world.step(0.1);
        assertThat(streaming.sources()).extracting(SourceInfo::loadRadius).containsExactly(20.0, 40.0, 60.0);
        assertThat(streaming.sources()).allMatch(source -> source.unloadRadius() == 200);
    }

    @Test
    void theLayersFiguresAddUpToTheWorlds() {
        streaming.configure(new Settings().cellSize(10));
        guard(20, 30);
        for (String layer : List.of("far", "near")) {
            streaming.add(
                    IntStream.range(0, 30)
                            .mapToObj(i -> EntityRecord.named("stone").at(10 * i + 5, 0, 5))
                            .toList(),
                    new Filing().layer(layer));
        }
        streaming.setLayer("far", new LayerSettings().loadRadius(95));
        streaming.setProxy("5:0", List.of(EntityRecord.named("stand-in").at(55, 0, 5)), "near");
        streaming.flush();

        List<LayerStats> layers = streaming.layerStats();
        Stats all = streaming.stats();
        assertThat(layers).extracting(LayerStats::name).containsExactly("far", "near");
        assertThat(layers).extracting(LayerStats::entitiesTotal).containsExactly(30L, 30L);
        assertThat(layers).extracting(LayerStats::proxiesResident).containsExactly(0L, 1L);
        assertThat(layers).extracting(LayerStats::entitiesResident).containsExactly(10L, all.entitiesResident() - 10);
        assertThat(layers.get(0).bytesResident() + layers.get(1).bytesResident())
                .isEqualTo(all.bytesResident());
    }

    private void guard(double load, double unload) {
        streaming.addSource(new Vector3d(), Radii.of(load, unload)).setName("guard");
    }
}
