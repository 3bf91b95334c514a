package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.SaveOptions;
import dev.vicinity.StreamingPoint;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.space.Span;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestTest {
    private final Site site = Site.withFigures();
    private final StreamingPoint source = site.source(0, 0);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        site.close();
    }

    @ParameterizedTest
    @CsvSource({
        "box, box, 5",
        "box, box, 10",
        "box, terrain, 5",
        "hull, grid, 3",
        "table, mesh, 2",
        "sphere, terrain, 1"
    })
    void aStackRestsExactlyWhereItDid(String kind, String floor, int height) {
        site.spawn(Figures.floor(floor, 60));
        List<Entity> stack = site.add(IntStream.range(0, height)
                .mapToObj(i -> Figures.body(kind).at(10 + 0.02 * (i % 2), 0.55 + 1.03 * i, 10))
                .toList());
        site.run(500);
        List<Object> before = statesOf(stack);
        assertThat(stack.get(height - 1).position().y).isCloseTo(height - 0.5, within(0.05));
        disturbInEveryWay();
        assertThat(statesOf(stack)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.03, 0.3, 8", "0.05, 0.05, 0.05, 5", "0.1, 0.1, 0.1, 5", "2, 0.05, 0.3, 5"})
    void aStackOfSmallThingsStands(double x, double y, double z, int height) {
        site.spawn(Figures.floor("box", 60));
        List<Entity> stack = site.add(IntStream.range(0, height)
                .mapToObj(i -> Figures.body("box").at(10, (i + 0.5) * y, 10).scaled(x, y, z))
                .toList());
        site.run(400);
        List<Object> before = statesOf(stack);
        assertThat(stack.get(height - 1).position().distance(10, (height - 0.5) * y, 10))
                .isLessThan(0.02);
        disturbInEveryWay();
        assertThat(statesOf(stack)).isEqualTo(before);
    }

    @Test
    void cratesThatAreWedgedBetweenAColliderAndTheGroundFallAsleep() {
        site.land(0, 0, 0);
        Random random = new Random(4);
        List<Entity> crates = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            site.spawn(Figures.collider()
                    .at(6 * i + 3, random.nextDouble(0.9, 1.6), 3)
                    .scaled(3, 2, 3));
            crates.add(site.spawn(Figures.body("box").at(6 * i + 3 + random.nextDouble(0.3), 0.5, 3)));
        }
        site.run(900);
        List<Object> before = statesOf(crates);
        site.run(7);
        assertThat(statesOf(crates)).isEqualTo(before);
    }

    @Test
    @Tag("slow")
    void aHeapOnHillsRestsExactlyWhereItDid() {
        site.land(0, 0, 0, "noise", Table.of("seed", 3, "amplitude", 6, "wavelength", 100));
        Random random = new Random(Long.getLong("ground.heap", 1));
        List<Entity> heap = site.add(IntStream.range(0, 20)
                .mapToObj(i -> Figures.body(List.of("box", "hull", "table").get(i % 3))
                        .at(20 + random.nextDouble(3), 1 + 1.2 * i, 20 + random.nextDouble(3))
                        .onGround())
                .toList());
        site.run(1200);
        List<Object> before = statesOf(heap);
        disturbInEveryWay();
        assertThat(statesOf(heap)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "grid", "terrain", "hills"})
    void idleGuardsAndRestingBodiesAreNoChange(String floor) throws Exception {
        List<EntityRecord> content = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            EntityRecord guard = EntityRecord.named("guard").withComponent("Character", Table.EMPTY);
            content.add(guard.at(3 * i - 12, 0, 5).onGround());
        }
        if (floor.equals("hills")) {
            site.land(0, 0, 0, "noise", Table.of("seed", 2, "amplitude", 25, "wavelength", 120));
        } else {
            site.spawn(Figures.floor(floor, 60));
            List<String> kinds = List.of("box", "sphere", "hull", "table");
            IntStream.range(0, 4)
                    .forEach(i -> content.add(Figures.body(kinds.get(i)).at(3 * i, 0.5, -5)));
            IntStream.range(0, 5).forEach(i -> content.add(Figures.body("box").at(-9, 0.5 + i, -9)));
        }
        site.streaming.add(content);
        site.streaming.bake(folder.resolve("town.world"));
        site.streaming.clear();
        site.streaming.open(folder.resolve("town.world"));
        site.run(200);
        Component guard = site.world.entities().find("guard").component("Character");
        site.ground.physics().move(guard, new Vector3d());
        assertThat(guard.get("grounded")).isEqualTo(true);
        assertThat(savedCells()).isZero();

        site.ground.physics().move(guard, new Vector3d(0, 0, 1));
        site.run(2);
        assertThat(savedCells()).isOne();
    }

    @Test
    void aBodyWhoseSupportWentWhileItWasAwayFalls() {
        site.spawn(Figures.floor("box", 60));
        Entity shelf = site.spawn(Figures.floor("box", 4).at(10, 3, 10));
        Entity crate = site.add(List.of(Figures.body("box").at(10, 3.6, 10))).get(0);
        site.run(200);
        visit(2000);
        shelf.destroy();
        visit(0);
        assertThat(crate.position().y).isCloseTo(0.5, within(0.02));
    }

    @Test
    void aBodyInTheAirFallsFromTheFirstFrameAndAGentlePushIsSeen() {
        site.spawn(Figures.floor("box", 60));
        Entity falling = site.spawn(Figures.body("box").at(9, 3, 9));
        Entity crate = site.spawn(Figures.body("box").at(0.9, 0.5, 0));
        Entity hero = site.spawn(EntityRecord.named("hero"));
        site.ground.physics().move(hero.addComponent("Character", Table.of("speed", 0.1)), new Vector3d(1, 0, 0));
        site.run(1);
        assertThat(falling.position().y).isLessThan(3);
        site.run(90);
        assertThat(crate.position().x - hero.position().x).isCloseTo(0.85, within(0.02));
    }

    @Test
    void aRestoreStopsThePlayerAndNotAnNpcThatWalksInItsCell() {
        site.spawn(Figures.floor("box", 200));
        Table walking = Table.of("direction", vector(1, 0, 0), "speed", 1);
        Entity player = site.spawn(EntityRecord.named("Player").withComponent("Character", walking));
        Entity npc = site.add(List.of(EntityRecord.named("npc").at(0, 0, 9).withComponent("Character", walking)))
                .get(0);
        site.run(60);
        site.streaming.save(folder.resolve("walking.save"), new SaveOptions().include(List.of(player)));
        site.streaming.restore(folder.resolve("walking.save"));
        site.run(60);
        assertThat(player.position().x).isCloseTo(1, within(0.05));
        assertThat(npc.position().x).isCloseTo(2, within(0.1));
    }

    private void disturbInEveryWay() {
        for (int lap = 0; lap < Integer.getInteger("ground.laps", 2); lap++) {
            visit(2000);
            visit(0);
            site.world.origin().moveTo(new Vector3d(256 * (lap % 3 + 1), 0, -256));
            site.run(20);
            site.streaming.setLayer("default", new LayerSettings().state(LayerState.LOADED));
            site.run(5);
            site.streaming.setLayer("default", new LayerSettings().state(LayerState.ACTIVATED));
            site.run(40);
            site.streaming.save(folder.resolve("lap.save"));
            site.streaming.restore(folder.resolve("lap.save"));
            site.run(150);
        }
    }

    private void visit(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        site.streaming.flush();
        site.run(150);
    }

    private static List<Object> statesOf(List<Entity> bodies) {
        return bodies.stream()
                .<Object>map(body -> List.of(
                        body.position().x,
                        body.position().y,
                        body.position().z,
                        body.rotation(),
                        body.componentSnapshot()))
                .toList();
    }

    private long savedCells() {
        Path save = folder.resolve("town.save");
        site.streaming.save(save);
        try (ContentFile file = new ContentFile(save, FileKind.SAVE)) {
            return file.pages(0, Span.ALL).stream()
                    .mapToLong(page -> file.page(0, page).size())
                    .sum();
        }
    }
}
