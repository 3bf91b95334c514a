package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Finding;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldBodiesTest {
    private final Site site = Site.withFigures();
    private final StreamingPoint source = site.source(0, 0);

    @AfterEach
    void close() {
        site.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 62})
    void aCrateWaitsForAGeneratedPlatform(double x) {
        site.streaming.setLayer("decks", new LayerSettings().loadRadius(40));
        site.streaming.generate(
                "decks",
                plot -> plot.key().equals("0:0")
                        ? List.of(Figures.floor("box", 20).at(x, 0, 10))
                        : List.of(),
                new GeneratorOptions());
        source.setPosition(new Vector3d(-100, 0, 0));
        Entity loose = site.spawn(Figures.body("box").at(x + 6, 0.6, 10));
        Entity stored = site.add(List.of(Figures.body("box").at(x, 0.6, 15))).get(0);
        for (double stop : new double[] {-100, 30, -3000, -100, 30}) {
            source.setPosition(new Vector3d(stop, 0, 0));
            site.run(400);
        }
        assertThat(loose.position().y).isCloseTo(0.5, within(0.02));
        assertThat(stored.position().y).isCloseTo(0.5, within(0.02));
    }

    @Test
    void theMemoryLimitKeepsTheFloorUnderABodyNearASourceAndHoldsOneFarOff() {
        site.streaming.configure(new Settings().memoryLimit(1));
        site.add(List.of(
                Figures.floor("box", 20).at(66, 0, 10), Figures.floor("box", 20).at(66, 0, 110)));
        source.setPosition(new Vector3d(60, 0, 10));
        Entity near = site.spawn(Figures.body("box").at(60, 3, 10));
        Entity far = site.spawn(Figures.body("box").at(60, 3, 110));
        site.run(200);
        assertThat(near.position().y).isCloseTo(0.5, within(0.02));
        assertThat(far.position().y).isEqualTo(3);
        assertThat(site.streaming.stats().spawned()).isOne();

        site.streaming.configure(new Settings().memoryLimit(0));
        site.run(200);
        assertThat(far.position().y).isCloseTo(0.5, within(0.02));
    }

    @Test
    void aCrateWaitsForAGeneratedBridgeThatWasNeverMade() {
        site.streaming.setLayer("decks", new LayerSettings().loadRadius(40));
        site.streaming.generate(
                "decks",
                plot -> plot.key().equals("2:0")
                        ? List.of(Figures.floor("box", 180).at(160, 0, 10))
                        : List.of(),
                new GeneratorOptions());
        Entity crate = site.add(List.of(Figures.body("box").at(75, 0.5, 10))).get(0);
        site.run(200);
        assertHeld(crate, "cell 2:0");
        assertThat(crate.position().y).isEqualTo(0.5);
    }

    @Test
    void aGeneratorOfNoCollidersHoldsNoBody() {
        site.streaming.generate(
                "grass",
                plot -> List.of(EntityRecord.named("tuft").at(plot.minX(), 0, plot.minZ())),
                new GeneratorOptions());
        site.spawn(Figures.floor("box", 9000));
        Entity npc = site.spawn(EntityRecord.named("npc").at(1000, 0, 0));
        site.ground.physics().move(npc.addComponent("Character", Table.of("speed", 30)), new Vector3d(1, 0, 0));
        site.run(1200);
        assertThat(npc.position().x).isCloseTo(1600, within(2.0));
        assertThat(site.streaming.cells(new CellQuery()).stream()
                        .filter(cell -> cell.key().startsWith("16:")))
                .as("what it has left behind is forgotten")
                .isEmpty();
    }

    @Test
    void explainSaysThatAnNpcIsHeldAtTheEdgeOfTheSolidGround() {
        site.land(0, 0, 0);
        Entity npc = site.spawn(EntityRecord.named("npc").withChildren(List.of(EntityRecord.named("hat"))));
        site.ground.physics().move(npc.addComponent("Character", Table.of("speed", 60)), new Vector3d(1, 0, 0));
        site.run(60);
        assertThat(site.streaming.explain(npc.id()).reason()).isEqualTo("not-streamed");
        site.run(400);
        assertHeld(npc, "beyond every source's collision radius");
        assertHeld(npc.children().get(0), "the ground there is not solid");
    }

    @Test
    void explainNamesTheCellThatABodyWaitsFor() {
        site.streaming.add(List.of(Figures.floor("box", 9).at(1000, 0, 10)));
        Entity crate = site.spawn(Figures.body("box").at(1000, 0.5, 10));
        site.run(2);
        assertHeld(crate, "cell 15:0");
        site.streaming.generate(
                "broken",
                plot -> {
                    throw new IllegalStateException("no luck");
                },
                new GeneratorOptions().area(2000, 0, 2040, 60));
        crate.setPosition(2010, 0, 10);
        site.run(1);
        assertHeld(crate, "is yet to be generated");
        site.run(3);
        assertHeld(crate, "has failed");
    }

    @Test
    void diagnoseSaysThatTheTerrainStallsUntilItGoesOn() {
        site.land(0, 0, 0);
        Entity crate = site.spawn(Figures.body("box").at(5, 3, 5));
        site.world.update(0.1);
        assertThat(site.streaming.diagnose()).extracting(Finding::code).doesNotContain("ground-stalled");
        IntStream.range(0, 200).forEach(frame -> site.world.update(0.1));
        assertThat(site.streaming.diagnose())
                .anySatisfy(
                        finding -> assertThat(finding.code() + finding.text()).contains("ground-stalled", "20 s"));
        assertHeld(crate, "not solid yet");
        site.streaming.flush();
        assertThat(site.streaming.diagnose()).extracting(Finding::code).doesNotContain("ground-stalled");
    }

    @Test
    void diagnoseSaysThatATileCannotBeBuilt() {
        site.land(0, 0, 0);
        site.terrain.setHeights((x, z) -> {
            throw new IllegalStateException("no survey");
        });
        Entity crate = site.spawn(Figures.body("box").at(5, 3, 5));
        site.run(30);
        assertThat(site.streaming.diagnose())
                .anySatisfy(
                        finding -> assertThat(finding.code() + finding.text()).contains("ground-failed", "no survey"));
        assertHeld(crate, "no survey");
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 20})
    void underAWideCellTheSolidGroundFollowsTheBodies(int level) {
        site.land(0, 0, 0, "size", 0);
        site.streaming.flush();
        long aroundTheSource = site.terrain.stats().tilesSolid();
        site.streaming.setLayer("wide", new LayerSettings().level(level));
        long id = site.streaming
                .add(List.of(Figures.body("box").at(1900, 3, 1900)), new Filing().layer("wide"))
                .ids()
                .get(0);
        for (int frame = 0; frame < 300; frame++) {
            site.run(1);
            assertThat(site.terrain.stats().tilesSolid() + site.terrain.stats().pending())
                    .isLessThanOrEqualTo(aroundTheSource + 4);
        }
        assertThat(site.world.entities().byId(id).position().y).isCloseTo(0.5, within(0.02));
        assertThat(site.terrain.stats().tilesSolid()).as("once it sleeps").isEqualTo(aroundTheSource);
    }

    private void assertHeld(Entity entity, String cause) {
        Explanation why = site.streaming.explain(entity.id());
        assertThat(why.reason()).isEqualTo("body-held");
        assertThat(why.text()).contains("is held", cause);
    }
}
