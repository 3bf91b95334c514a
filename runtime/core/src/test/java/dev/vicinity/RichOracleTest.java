package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The scheduler against the brute-force rule, under random combinations of its inputs, from the store or a world file. */
@Tag("slow")
class RichOracleTest {
    private static final double CELL = 16;

    @TestFactory
    Stream<DynamicTest> everyCellAndProxyIsWhereTheRulePutsIt(@TempDir Path folder) {
        return LongStream.range(0, Long.getLong("oracle.seeds", 80))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Rig rig = new Rig()) {
                        new Run(rig, new Random(seed)).play(folder.resolve(seed + ".world"));
                    } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
                    }
                }));
    }

    private static final class Run {
        final Rig rig;
        final Streaming streaming;
        final Random random;
        final Vector3d origin = new Vector3d();
        final RichOracle oracle = new RichOracle();
        final List<RichOracle.Layer> layers = new ArrayList<>();
        final Map<RichOracle.Source, Entity> points = new HashMap<>();

        Run(Rig rig, Random random) {
            this.rig = rig;
            this.streaming = rig.streaming;
            this.random = random;
        }

        void play(Path file) {
            oracle.periodX = oneIn(3) ? 256 : 0;
            oracle.periodZ = oneIn(4) ? 192 : 0;
            if (oneIn(2)) {
                origin.set(random.nextDouble(-200, 200), 0, random.nextDouble(-200, 200));
            }
            streaming.configure(
                    new Settings().cellSize(CELL).loadRadius(oracle.load).budget(10_000));
            if (oneIn(2)) {
                streaming.configure(new Settings().gridOrigin(origin.x, origin.z));
            }
            boolean cutFirst = random.nextBoolean();
            Stream.of("a", "b", "c").forEach(name -> fill(name, cutFirst));
            streaming.configure(new Settings().gridOrigin(origin.x, origin.z).wrap(oracle.periodX, oracle.periodZ));
            streaming.deriveProxies(new ProxyOptions());
            if (oneIn(3)) {
                streaming.bake(file);
                streaming.clear();
                streaming.open(file);
            }
            for (int round = 0; round < 60; round++) {
                change();
                settle(0);
                if (oneIn(4)) {
                    settle(0.5);
                }
                compare(round);
            }
        }

        void fill(String name, boolean cutFirst) {
            RichOracle.Layer layer = new RichOracle.Layer();
            layer.name = name;
            layer.level = oneIn(3) ? random.nextInt(3) : 0;
            layer.height = oneIn(3) ? 24 : 0;
            layer.measured = oneIn(3);
            LayerSettings cut = new LayerSettings()
                    .level(layer.level)
                    .cellHeight(layer.height)
                    .contentBounds(layer.measured);
            streaming.setLayer(name, cutFirst ? cut : new LayerSettings());
            Map<String, RichOracle.Cell> cells = new HashMap<>();
            for (int i = 0; i < 120; i++) {
                Vector3d at = anywhere();
                double width = oneIn(6) ? random.nextDouble(1, 70) : 1;
                streaming.add(
                        List.of(EntityRecord.named(name).at(at.x, at.y, at.z).scaled(width, 1, 1)),
                        new Filing().layer(name));
                file(layer, at, width, cells);
            }
            streaming.setLayer(name, cut);
            layers.add(layer);
            oracle.cells.addAll(cells.values());
        }

        void file(RichOracle.Layer layer, Vector3d at, double width, Map<String, RichOracle.Cell> cells) {
            at.x -= oracle.periodX == 0 ? 0 : oracle.periodX * Math.floor((at.x - origin.x) / oracle.periodX);
            at.z -= oracle.periodZ == 0 ? 0 : oracle.periodZ * Math.floor((at.z - origin.z) / oracle.periodZ);
            Vector3d size = new Vector3d(CELL * (1 << layer.level));
            size.y = Math.max(layer.height, 1);
            Vector3d index = new Vector3d(at).sub(origin).div(size).floor();
            String key = (int) index.x + (layer.height > 0 ? ":" + (int) index.y : "") + ":" + (int) index.z;
            RichOracle.Cell cell = cells.computeIfAbsent(key, unused -> new RichOracle.Cell());
            Vector3d half = layer.measured ? new Vector3d(width, 1, 1).div(2) : new Vector3d(size).div(2);
            cell.middle = index.add(0.5, 0.5, 0.5).mul(size).add(origin);
            Vector3d centre = layer.measured ? at : cell.middle;
            cell.min = new Vector3d(centre).sub(half).min(cell.min == null ? centre : cell.min);
            cell.max = new Vector3d(centre).add(half).max(cell.max == null ? centre : cell.max);
            cell.layer = layer;
            cell.key = key;
            layer.lowest = Math.min(layer.lowest, at.y - Math.max(width / 2, 1));
            layer.highest = Math.max(layer.highest, at.y + Math.max(width / 2, 1));
        }

        void change() {
            RichOracle.Source source = oracle.sources.isEmpty() ? null : pick(oracle.sources);
            switch (source == null ? 0 : random.nextInt(12)) {
                case 0 -> addSource();
                case 1 -> {
                    points.get(source).destroy();
                    oracle.sources.remove(source);
                }
                case 2 -> points.get(source).setPosition(source.at.set(anywhere()));
                case 3 -> {
                    oracle.activate = maybe(25);
                    oracle.cooldown = oneIn(2) ? 0 : 0.8;
                    streaming.configure(
                            new Settings().activateRadius(oracle.activate).cooldown(oracle.cooldown));
                }
                case 4, 5, 6 -> changeLayer(pick(layers));
                case 7 -> dash(source);
                case 8 -> {
                    if (source.facing != null) {
                        turn(source);
                    }
                }
                default ->
                    points.get(source).setPosition(source.at.add(anywhere().div(12)));
            }
        }

        void addSource() {
            RichOracle.Source source = new RichOracle.Source();
            source.at.set(anywhere());
            source.load = maybe(50);
            source.activate = maybe(30);
            source.excludes = oneIn(4);
            source.layers = oneIn(4) ? List.of(pick(layers).name, "other") : null;
            Table fields = Table.of(
                            "mode",
                            source.excludes ? "exclude" : "include",
                            "priority",
                            random.nextInt(2),
                            "lookAhead",
                            source.excludes ? 0 : 2)
                    .with("loadRadius", source.load > 0 ? source.load : null)
                    .with("activateRadius", source.activate > 0 ? source.activate : null)
                    .with("layers", source.layers);
            Entity holder = rig.entities.spawn(EntityRecord.named("holder").at(source.at.x, source.at.y, source.at.z));
            points.put(source, holder);
            if (!source.excludes && oneIn(3)) {
                holder.addComponent("Camera", Table.EMPTY);
                source.nearRadius = maybe(15);
                fields = fields.with("shape", "frustum").with("nearRadius", source.nearRadius);
                turn(source);
            }
            holder.addComponent("StreamingSource", fields);
            oracle.sources.add(source);
        }

        void turn(RichOracle.Source source) {
            source.facing = new Quaterniond().rotateY(random.nextDouble(7)).rotateX(random.nextDouble(-1, 1));
            points.get(source).setRotation(source.facing);
        }

        void changeLayer(RichOracle.Layer layer) {
            int place = layers.indexOf(layer);
            layer.parent = place > 0 && oneIn(3) ? layers.get(random.nextInt(place)) : null;
            layer.state = oneIn(4) ? random.nextInt(2) : 2;
            layer.otherSide = oneIn(10);
            layer.persistent = oneIn(8);
            layer.load = maybe(60);
            layer.activate = maybe(30);
            layer.minRadius = layer.persistent || !oneIn(3) ? 0 : random.nextDouble(layer.load > 0 ? layer.load : 20);
            layer.zoomFrom = layer.persistent || !oneIn(4) ? -1e9 : 0;
            layer.cooldown = oneIn(4) ? Double.valueOf(random.nextInt(2) * 1.3) : null;
            streaming.setLayer(
                    layer.name,
                    new LayerSettings()
                            .parent(layer.parent == null ? null : layer.parent.name)
                            .state(List.of(LayerState.values()).get(layer.state))
                            .side(layer.otherSide ? Side.SERVER : null)
                            .persistent(layer.persistent)
                            .loadRadius(layer.load)
                            .activateRadius(layer.activate)
                            .minRadius(layer.minRadius)
                            .zoom(layer.zoomFrom == 0 ? new Zoom(0.0, null) : null)
                            .cooldown(layer.cooldown));
        }

        /** Three frames at one velocity, which counts from the second, and one at rest. */
        void dash(RichOracle.Source source) {
            Vector3d stride = new Vector3d(random.nextInt(-9, 10), 0, random.nextInt(-9, 10));
            for (int frame = 0; frame < 3; frame++) {
                points.get(source).setPosition(source.at.add(stride));
                source.ahead = new Vector3d(stride).mul(frame == 0 || source.excludes ? 0 : 2 / 0.25);
                settle(0.25);
            }
            compare(-1);
            source.ahead = new Vector3d();
            settle(0.25);
        }

        /** The first step is sometimes paused, which may delay the work but must not change where it ends. */
        void settle(double seconds) {
            streaming.configure(new Settings().loading(!oneIn(5)).unloading(!oneIn(5)));
            rig.world.step(seconds);
            streaming.configure(new Settings().loading(true).unloading(true));
            streaming.flush();
            oracle.apply(rig.world.time());
        }

        void compare(int round) {
            Map<String, String> found = new TreeMap<>();
            streaming
                    .cells(new CellQuery())
                    .forEach(cell -> found.put(
                            cell.layer() + " " + cell.key(), cell.state() + (cell.active() ? " active" : "")));
            streaming.proxies().stream()
                    .filter(proxy -> proxy.entities() > 0)
                    .forEach(proxy -> found.merge(proxy.layer() + " " + proxy.key(), " proxy", String::concat));
            List<String> wrong = new ArrayList<>();
            for (RichOracle.Cell cell : oracle.cells) {
                String name = cell.layer.name + " " + cell.key;
                String expected =
                        List.of("RELEASED", "RESIDENT", "RESIDENT active").get(cell.aim)
                                + (cell.far && cell.aim < 2 ? " proxy" : "");
                String actual = found.remove(name);
                if (!expected.equals(actual)) {
                    wrong.add(name + " is " + actual + ", not " + expected + ": "
                            + streaming.explain(cell.key, cell.layer.name).text());
                }
            }
            assertThat(wrong).as("in round %d", round).isEmpty();
            assertThat(found).isEmpty();
        }

        Vector3d anywhere() {
            return new Vector3d(random.nextDouble(-150, 150), random.nextDouble(-50, 50), random.nextDouble(-150, 150));
        }

        double maybe(double most) {
            return oneIn(2) ? 0 : random.nextDouble(5, most);
        }

        boolean oneIn(int chances) {
            return random.nextInt(chances) == 0;
        }

        <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
