package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded games over levels of merged proxies, with walks, teleports, changes, slow reads and small budgets. */
@Tag("slow")
class HandoverTest {
    private static final double CELL = 32;
    private static final double EXTENT = 700;
    private static final double NEAR = 80;
    private static final double NEAR_UNLOAD = 96;

    private final Rig rig = new Rig();
    private final Streaming streaming = rig.streaming;
    private final List<StreamingPoint> sources = new ArrayList<>();
    private Random random;
    private int levels;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("handover.seeds", 12));
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thereIsNoHoleAndNoLastingOverlap(int seed) {
        random = new Random(seed * 7919L);
        levels = 2 + seed % 3;
        build(seed % 4);
        for (int round = 0; round < 5; round++) {
            streaming.configure(new Settings().budget(1 + random.nextInt(12)));
            rig.world.delayReads(Duration.ofMillis(random.nextInt(2) * 60L));
            play();
            streaming.flush();
            checkAtRest();
            if (random.nextInt(4) == 0) {
                streaming.save(folder.resolve("game.save"));
                streaming.restore(folder.resolve("game.save"));
            }
        }

        List<String> keptUpToDate = seenFromAfar();
        derive();
        assertThat(keptUpToDate).isNotEmpty().isEqualTo(seenFromAfar());
        assertThat(rig.messages()).isEmpty();
    }

    private void build(int variant) {
        streaming.configure(new Settings()
                .cellSize(CELL)
                .loadRadius(30)
                .unloadRadius(45)
                .proxyRadius(NEAR)
                .proxyUnloadRadius(NEAR_UNLOAD));
        if (random.nextBoolean()) {
            streaming.configure(new Settings().activateRadius(10).deactivateRadius(20));
        }
        if (variant == 0) {
            derive();
        }
        streaming.add(
                IntStream.range(0, 400).mapToObj(i -> house(somewhere())).toList(),
                variant == 1 ? Rig.vfs() : new Filing());
        if (variant == 1 || variant == 2) {
            derive();
        }
        if (variant >= 2) {
            streaming.bake(folder.resolve("game.world"));
            streaming.clear();
            streaming.open(folder.resolve("game.world"));
        }
        if (variant == 3) {
            derive();
        }
        for (int i = random.nextInt(2); i < 2; i++) {
            sources.add(streaming.addSource(somewhere(), Radii.NONE));
        }
    }

    private void derive() {
        streaming.deriveProxies(
                new ProxyOptions().granularity(ProxyOptions.Granularity.MERGED).levels(levels));
    }

    private Vector3d somewhere() {
        return new Vector3d(random.nextDouble(-EXTENT, EXTENT), 0, random.nextDouble(-EXTENT, EXTENT));
    }

    private static EntityRecord house(Vector3d at) {
        return EntityRecord.named("house").at(at.x, 4, at.z).scaled(9, 8, 11).withModel("@builtin::meshes.house");
    }

    private void play() {
        Vector3d stride = somewhere().normalize(random.nextDouble(2, 25));
        Set<CellKey> seen = inView().keySet();
        for (int frame = 0; frame < 60; frame++) {
            StreamingPoint source = sources.get(random.nextInt(sources.size()));
            Vector3d from = source.position();
            source.setPosition(
                    switch (random.nextInt(24)) {
                        case 0 -> somewhere();
                        case 1 -> somewhere().mul(0.3).add(from);
                        default -> new Vector3d(from).add(stride);
                    });
            if (random.nextInt(6) == 0) {
                change();
                seen = inView().keySet();
            }
            rig.worker.run(random.nextInt(30));
            rig.world.update(1 / 60.0);

            Set<CellKey> now = inView().keySet();
            Set<CellKey> filled = filled().keySet();
            assertThat(seen.stream()
                            .filter(cell -> filled.contains(cell) && !now.contains(cell))
                            .filter(cell -> distance(cell, levels - 1) <= NEAR * (1 << (levels - 1))))
                    .as("holes in frame " + frame)
                    .isEmpty();
            seen = now;
        }
    }

    private void change() {
        List<Entity> standing = rig.entities.findAll("house");
        if (standing.isEmpty() || random.nextBoolean()) {
            long id = streaming.add(List.of(house(somewhere()))).ids().get(0);
            if (random.nextInt(3) == 0) {
                streaming.remove(id);
            }
        } else if (random.nextBoolean()) {
            standing.get(random.nextInt(standing.size())).destroy();
        } else {
            standing.get(random.nextInt(standing.size())).setScale(new Vector3d(random.nextDouble(10, 20)));
        }
    }

    private Map<CellKey, CellInfo> filled() {
        Map<CellKey, CellInfo> cells = new HashMap<>();
        streaming.cells(new CellQuery()).forEach(cell -> cells.put(CellKey.parse(cell.key()), cell));
        return cells;
    }

    /** For each cell that is in view, the levels that show it: -1 for its content, if all of that stands. */
    private Map<CellKey, List<Integer>> inView() {
        Set<String> up = new HashSet<>();
        streaming.proxies().stream()
                .filter(proxy -> proxy.entities() > 0)
                .forEach(proxy -> up.add(proxy.level() + "/" + proxy.key()));
        Map<CellKey, Long> standing = new HashMap<>();
        for (Entity house : rig.entities.findAll("house")) {
            standing.merge(
                    CellKey.nearest(house.position().x, house.position().z, CELL),
                    house.isActive() ? 1L : 0L,
                    Long::sum);
        }
        Map<CellKey, List<Integer>> shown = new HashMap<>();
        filled().forEach((key, cell) -> {
            for (int level = -1; level < levels; level++) {
                if (level < 0
                        ? standing.getOrDefault(key, 0L) == cell.groups()
                        : up.contains(level + "/" + block(key, level))) {
                    shown.computeIfAbsent(key, unused -> new ArrayList<>()).add(level);
                }
            }
        });
        return shown;
    }

    private void checkAtRest() {
        Map<CellKey, List<Integer>> shown = inView();
        Set<String> expected = new HashSet<>();
        int top = levels - 1;
        for (CellKey cell : filled().keySet()) {
            List<Integer> by = shown.getOrDefault(cell, List.of());
            assertThat(by).as("what shows " + cell).hasSizeBetween(distance(cell, top) <= NEAR * (1 << top) ? 1 : 0, 1);
            for (int level : by) {
                if (level > 0) {
                    assertThat(distance(cell, level)).isGreaterThan(NEAR * (1 << (level - 1)));
                }
                if (level >= 0) {
                    assertThat(distance(cell, Math.min(level + 1, top)))
                            .isLessThanOrEqualTo(NEAR_UNLOAD * (1 << level));
                }
            }
            IntStream.range(0, levels).forEach(level -> expected.add(level + "/" + block(cell, level)));
        }
        List<ProxyInfo> proxies = streaming.proxies();
        assertThat(proxies.stream()
                        .map(proxy -> proxy.level() + "/" + proxy.key())
                        .sorted())
                .isEqualTo(expected.stream().sorted().toList());
        assertThat(streaming.stats().proxies()).isEqualTo(proxies.size());
        assertThat(streaming.stats().proxiesResident())
                .isEqualTo(proxies.stream().mapToLong(ProxyInfo::entities).sum());
        assertThat(streaming.stats().pending()).isZero();
    }

    /** The merged meshes around the middle of the world, on arriving from beyond every band. */
    private List<String> seenFromAfar() {
        sources.forEach(source -> rig.visit(source, 1e5, 0));
        assertThat(Drawn.count(rig.world)).isZero();
        rig.visit(sources.get(0), 0, 0);
        return Drawn.geometries(rig.world).stream()
                .filter(geometry -> geometry.getName().equals("merged proxy"))
                .map(geometry -> geometry.getTriangleCount() + " in " + geometry.getWorldBound())
                .sorted()
                .toList();
    }

    private static CellKey block(CellKey cell, int level) {
        return new CellKey(cell.x() >> level, cell.z() >> level);
    }

    /** From the nearest source to the block of a level that holds a cell. */
    private double distance(CellKey cell, int level) {
        return sources.stream()
                .map(StreamingPoint::position)
                .mapToDouble(at -> block(cell, level).distanceFrom(at.x, at.z, CELL * (1 << level)))
                .min()
                .orElseThrow();
    }
}
