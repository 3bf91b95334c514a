package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.Explanation;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game that is moved together with its grid's origin is told the same, but for that move. */
class ShiftedWorldTest {
    private static final List<String> LAYERS = List.of("plain", "wide", "stacked", "measured", "woods");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void itIsToldTheSame(int seed) {
        List<String> plain = play(seed, new Vector3d());
        List<String> shifted = play(seed, new Vector3d(seed % 3 == 0 ? 7_000_021.5 : -11.25, 0, 1003.5));
        assertThat(plain).anyMatch(line -> line.startsWith("RELEASED")).anyMatch(line -> line.contains("level=1"));
        for (int i = 0; i < plain.size(); i++) {
            assertThat(shifted.get(i)).as("line %d", i).isEqualTo(plain.get(i));
        }
        assertThat(shifted).hasSameSizeAs(plain);
    }

    private List<String> play(int seed, Vector3d origin) {
        try (Rig rig = new Rig()) {
            Game game = new Game(rig, new Random(seed), origin);
            game.build(seed % 2 == 1);
            if (seed >= 3) {
                rig.streaming.bake(folder.resolve("a.world"));
                rig.streaming.clear();
                rig.streaming.configure(new Settings().gridOrigin(0, 0));
                rig.streaming.open(folder.resolve("a.world"));
            }
            game.play(folder.resolve("slot"));
            return game.told;
        }
    }

    private static final class Game {
        final Rig rig;
        final Streaming streaming;
        final Random random;
        final Vector3d origin;
        final List<String> told = new ArrayList<>();

        Game(Rig rig, Random random, Vector3d origin) {
            this.rig = rig;
            this.streaming = rig.streaming;
            this.random = random;
            this.origin = origin;
        }

        void build(boolean wraps) {
            streaming.configure(new Settings()
                    .cellSize(16)
                    .loadRadius(25)
                    .gridOrigin(origin.x, origin.z)
                    .wrap(wraps ? 512 : 0, 0));
            streaming.setLayer("wide", new LayerSettings().level(2));
            streaming.setLayer("stacked", new LayerSettings().cellHeight(20));
            streaming.setLayer("measured", new LayerSettings().contentBounds(true));
            for (int i = 0; i < 400; i++) {
                Vector3d at = anywhere();
                streaming.add(
                        List.of(Rig.rock("rock " + i, 0, 0).at(at.x, at.y, at.z).scaled(random.nextInt(1, 30), 1, 1)),
                        new Filing().layer(LAYERS.get(i % 4)));
            }
            streaming.deriveProxies(new ProxyOptions()
                    .layer("plain")
                    .granularity(ProxyOptions.Granularity.MERGED)
                    .levels(3));
        }

        void play(Path slot) {
            streaming.scatter(
                    "woods",
                    new Scatter(EntityRecord.named("tree"), 0.004),
                    new GeneratorOptions().area(origin.x - 70, origin.z - 50, origin.x + 96, origin.z + 90));
            for (CellEvent.Kind kind : CellEvent.Kind.values()) {
                streaming.on(
                        kind,
                        event -> told.add(kind + " " + event.layer() + " " + event.key() + " " + back(event.bounds())));
            }
            StreamingPoint source = streaming.addSource(anywhere(), Radii.NONE);
            Runnable letGo = () -> {};
            for (int round = 0; round < 30; round++) {
                source.setPosition(
                        round % 6 == 0 ? anywhere() : source.position().add(random.nextInt(-9, 10), 0, 5));
                if (round % 7 == 0) {
                    letGo.run();
                    letGo = streaming.hold(around(anywhere(), 10));
                }
                if (round % 10 == 9) {
                    streaming.save(slot);
                    streaming.restore(slot);
                }
                streaming.flush();
                rig.entities.findAll("rock*").stream()
                        .min(Comparator.comparing(Entity::name))
                        .ifPresent(rock -> rock.setPosition(rock.position().add(13, 0, -7)));
                ask(anywhere(), LAYERS.get(round % LAYERS.size()));
            }
        }

        void ask(Vector3d at, String layer) {
            String key = streaming.cellAt(at, layer);
            Explanation why = streaming.explain(key, layer);
            told.add(key + " " + why.reason() + " " + why.sources() + " " + streaming.isReady(at, 20));
            told.add(streaming.cells(new CellQuery().near(at, 40)).stream()
                    .map(cell -> cell.key() + cell.state() + cell.groups())
                    .toList()
                    .toString());
            told.add(streaming.proxies().toString());
            streaming.map(around(at, 30), layer).stream()
                    .map(cell -> cell.x() + ":" + cell.z() + " " + cell.state() + " " + back(cell.bounds()))
                    .sorted()
                    .forEach(told::add);
            rig.entities.findAll("*").stream()
                    .filter(entity -> !entity.isProxy())
                    .map(entity ->
                            entity.id() + " in " + streaming.locate(entity.id()).key() + " at "
                                    + entity.position().sub(origin).mul(8).round())
                    .sorted()
                    .forEach(told::add);
        }

        /** In quarter metres, which the shift leaves exact. */
        Vector3d anywhere() {
            return new Vector3d(random.nextInt(-600, 600), random.nextInt(-100, 100), random.nextInt(-600, 600))
                    .div(4)
                    .add(origin);
        }

        CellEvent.Square back(CellEvent.Square square) {
            return new CellEvent.Square(
                    square.minX() - origin.x,
                    square.minZ() - origin.z,
                    square.maxX() - origin.x,
                    square.maxZ() - origin.z);
        }

        static CellEvent.Square around(Vector3d at, double half) {
            return new CellEvent.Square(at.x - half, at.z - half, at.x + half, at.z + half);
        }
    }
}
