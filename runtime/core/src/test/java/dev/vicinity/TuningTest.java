package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.info.Config;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuningTest {
    private static final Knob HERO = Knob.source("hero", "loadRadius");
    private static final Knob PROPS = Knob.layer("props", "loadRadius");
    private static final Knob PIN = Knob.world("proxyRadius");

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final Streaming streaming = world.streaming();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aSourcesRadiusCarriesThePins() {
        pin();
        hero(Radii.of(400, 460));
        Tuning applied = streaming.applyTuning(Tuning.EMPTY.with(HERO, 500));
        assertThat(applied.get(PIN)).isEqualTo(605);
        assertThat(streaming.sources().get(0).proxyRadius()).isEqualTo(605);
        assertThat(streaming.sources().get(0).proxyUnloadRadius()).isEqualTo(666);
    }

    @Test
    void aLayersRadiusCarriesThePinsAndSoDoesTheFactor() {
        pin();
        streaming.setLayer("props", new LayerSettings().loadRadius(100));
        streaming.applyTuning(Tuning.EMPTY.with(PROPS, 400));
        assertThat(streaming.config().proxyRadius()).isEqualTo(660);
        streaming.applyTuning(Tuning.EMPTY.with(Knob.world("unloadFactor"), 2));
        assertThat(streaming.config().proxyRadius()).isEqualTo(880);
    }

    @Test
    void aLoneUnloadPinIsCarriedToo() {
        streaming.configure(new Settings().proxyUnloadRadius(570));
        hero(Radii.of(100));
        streaming.applyTuning(Tuning.EMPTY.with(HERO, 400));
        assertThat(streaming.sources().get(0).proxyUnloadRadius()).isEqualTo(660);
    }

    @Test
    void aSourceOrALayerThatComesLaterCarriesThePins() throws IOException {
        pin();
        streaming.applyTuning(file(Tuning.EMPTY.with(HERO, 400).with(PROPS, 600)));
        hero(Radii.of(100));
        streaming.step();
        assertThat(streaming.config().proxyRadius()).isEqualTo(660);
        layRoad();
        streaming.step();
        assertThat(streaming.config().proxyRadius()).isEqualTo(990);
    }

    @Test
    void whatLayBeyondThePinOrHasNoFarFieldLeavesItAlone() {
        pin();
        streaming.setLayer("props", new LayerSettings().loadRadius(2000));
        streaming
                .addSource(new Vector3d(), Table.of("mode", "exclude", "loadRadius", 10))
                .setName("hero");
        streaming.applyTuning(Tuning.EMPTY.with(PROPS, 3000).with(HERO, 900));
        assertThat(streaming.config().proxyRadius()).isEqualTo(512);
    }

    @Test
    void aTuningGovernsTheStepsOfASetUpAndHasTheLastWord() throws IOException {
        Path file = file(Tuning.EMPTY.with(HERO, 20).with(Knob.world("budget"), 3));
        streaming.setUpUnder(file, () -> {
            layRoad();
            StreamingPoint hero = hero(Radii.of(400));
            assertThat(hero.radii().load()).as("until the first step").isEqualTo(400);
            streaming.step();
            assertThat(streaming.stats().spawned()).isEqualTo(3);
            hero.setRadii(Radii.of(900));
            streaming.flush();
            world.step(0.1);
            assertThat(streaming.stats().spawned()).as("one cell").isEqualTo(8);
            streaming.configure(new Settings().budget(100));
        });
        assertThat(streaming.config().budget()).isEqualTo(3);
    }

    @Test
    void aStepInTheMiddleOfASetUpLeavesNoTraceInItsNumbers() throws IOException {
        streaming.setUpUnder(file(Tuning.EMPTY.with(HERO, 500)), () -> {
            hero(Radii.of(400, 460));
            streaming.flush();
            pin();
        });
        assertThat(streaming.sources().get(0).proxyRadius()).isEqualTo(605);
    }

    @Test
    void aWorldThatASetUpBakesHoldsItsLayersTunedRadii() throws IOException {
        Path baked = folder.resolve("road.world");
        streaming.setUpUnder(file(Tuning.EMPTY.with(PROPS, 77)), () -> {
            layRoad();
            streaming.bake(baked);
        });
        try (Vicinity game = new Vicinity(new DesktopAssetManager(true))) {
            game.streaming().open(baked);
            assertThat(game.streaming().layers().get(0).loadRadius()).isEqualTo(77);
        }
    }

    @Test
    void aWorldThatIsOpenedAfterAStepStillBringsItsLayersSettings() throws IOException {
        Path baked = folder.resolve("road.world");
        try (Vicinity maker = new Vicinity(new DesktopAssetManager(true))) {
            maker.streaming().setLayer("props", new LayerSettings().loadRadius(33));
            maker.streaming().bake(baked);
        }
        streaming.setUpUnder(file(Tuning.EMPTY.with(PROPS.beside("cooldown"), 2)), () -> {
            layRoad();
            streaming.flush();
            streaming.clear();
            streaming.open(baked);
        });
        assertThat(streaming.tuning().get(PROPS)).isEqualTo(33);
        assertThat(streaming.tuning().get(PROPS.beside("cooldown"))).isEqualTo(2);
    }

    @Test
    void aTunedNumberGivesWayToAChangeThatWouldHaveBeenTakenWithoutIt() {
        StreamingPoint point = hero(Radii.of(260));
        Component component = world.entities().spawn("hero").addComponent("StreamingSource", Table.EMPTY);
        streaming.setLayer("props", new LayerSettings().loadRadius(100).unloadRadius(500));
        Tuning tuning = Tuning.EMPTY.with(PIN, 700).with(Knob.world("activateRadius"), 50);
        for (Knob load : List.of(HERO, PROPS, Knob.world("loadRadius"))) {
            tuning = tuning.with(load, 80).with(load.beside("unloadRadius"), 88);
        }
        streaming.applyTuning(tuning);

        Config tuned = streaming.config();
        assertThatThrownBy(
                        () -> streaming.configure(new Settings().loadRadius(600).wrap(100, 0)))
                .hasMessageContaining("wrap");
        assertThatThrownBy(() -> streaming.setLayer("props", new LayerSettings().loadRadius(501)))
                .hasMessageContaining("at least the loadRadius of 501");
        assertThat(streaming.config()).isEqualTo(tuned);

        point.set("loadRadius", 400);
        component.set("loadRadius", 300);
        streaming.setLayer("props", new LayerSettings().loadRadius(400));
        Config changed = streaming.configure(new Settings().loadRadius(600));
        assertThat(streaming.sources()).extracting("unloadRadius").containsExactly(600.0, 450.0);
        assertThat(streaming.layers().get(0).unloadRadius()).isEqualTo(500);
        assertThat(changed.proxyRadius()).isEqualTo(3600);
        assertThat(changed.activateRadius()).as("what is in no one's way stays").isEqualTo(50);
    }

    @Test
    void aCopyOfAllTheSettingsPinsNothingThatItLeftAsItWas() {
        streaming.configure(new Settings().activateRadius(500));
        Tuning named = streaming.tuning();
        Config changed = streaming.configure(copyOf(streaming.config()).loadRadius(600));
        assertThat(streaming.tuning()).isEqualTo(named.with(Knob.world("loadRadius"), 600));
        assertThat(changed.proxyRadius()).isEqualTo(3600);
    }

    @Test
    void anOlderCopyBringsBackWhatFollowedThen() {
        streaming.configure(new Settings().loadRadius(100).proxyUnloadRadius(5000));
        Tuning named = streaming.tuning();
        Config old = streaming.config();
        streaming.configure(new Settings().loadRadius(300).unloadRadius(310).proxyRadius(400));
        assertThat(streaming.configure(copyOf(old), old)).isEqualTo(old);
        assertThat(streaming.tuning()).isEqualTo(named);
    }

    @Test
    void aRadiusThatIsNamedByItselfIsPinnedEvenAtTheNumberThatItHad() {
        streaming.configure(new Settings().proxyRadius(720));
        Config config = streaming.configure(new Settings().loadRadius(100).unloadRadius(180));
        assertThat(config.unloadRadius()).isEqualTo(180);
        assertThat(streaming.tuning().get(PIN)).isEqualTo(720);
    }

    private static Settings copyOf(Config config) {
        Settings settings = new Settings()
                .cellSize(config.cellSize())
                .loadRadius(config.loadRadius())
                .unloadRadius(config.unloadRadius())
                .unloadFactor(config.unloadFactor())
                .budget(config.budget())
                .budgetMs(config.budgetMs())
                .proxyRadius(config.proxyRadius())
                .proxyUnloadRadius(config.proxyUnloadRadius())
                .cooldown(config.cooldown())
                .loading(config.loading())
                .unloading(config.unloading());
        return config.activateRadius() == null
                ? settings
                : settings.activateRadius(config.activateRadius()).deactivateRadius(config.deactivateRadius());
    }

    private void pin() {
        streaming.configure(new Settings().proxyRadius(512).proxyUnloadRadius(570));
    }

    private StreamingPoint hero(Radii radii) {
        return streaming.addSource(new Vector3d(32, 0, 32), radii).setName("hero");
    }

    private void layRoad() {
        streaming.add(
                IntStream.range(0, 200)
                        .mapToObj(i -> EntityRecord.named("post").at(32, 0, 8 * i))
                        .toList(),
                new Filing().layer("props"));
    }

    private Path file(Tuning tuning) throws IOException {
        Path file = folder.resolve("level.tuning.json");
        TuningFile.write(file, tuning);
        return file;
    }
}
