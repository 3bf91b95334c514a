package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.renderer.Camera;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Finding;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Standing content and art stay under the memory limit, and the nearest cells get the room. */
class MemoryLimitTest {
    private static final int IN_RANGE = 21;

    private final Rig rig = new Rig(Town.ASSETS);
    private final Streaming streaming = rig.streaming;
    private final List<String> released = new ArrayList<>();
    private StreamingPoint source;

    /** What the first cell takes with the well, and what each further one does, near enough. */
    private long first;

    private long each;
    private long peak;

    @BeforeEach
    void weighTheTown() {
        streaming.add(Town.records(9));
        rig.draw();
        source = streaming.addSource(new Vector3d(32, 0, 32), Radii.of(0));
        streaming.flush();
        first = used();
        source.setRadii(Radii.NONE);
        streaming.flush();
        each = (used() - first) / (IN_RANGE - 1) + 10;
        streaming.on(CellEvent.Kind.RELEASED, event -> released.add(event.key()));
        streaming.onStep(step -> peak = Math.max(peak, used()));
    }

    @AfterEach
    void close() {
        assertThat(rig.messages()).isEmpty();
        rig.close();
    }

    @Test
    void aLimitThatAllFitsCutsNothing() {
        limit(used());
        assertThat(released).isEmpty();
        assertThat(streaming.diagnose()).isEmpty();
        assertThat(streaming.sources().get(0).memoryRadius()).isNull();
    }

    @Test
    void theCacheGoesFirst() {
        long all = used();
        rig.visit(source, 5000, 0);
        rig.visit(source, 32 + 5 * 64, 32);
        assertThat(used()).isGreaterThan(all + 10 * each);
        released.clear();

        limit(all + 3 * each);
        assertThat(released).isEmpty();
        assertThat(used()).isBetween(all + each, all + 3 * each);
    }

    @Test
    void theFarthestGiveWayOnceAndReturnWhenThereIsRoom() {
        long all = used();
        limit(roomFor(10));
        assertThat(resident()).hasSize(9).contains("0:0", "1:1", "-1:0");
        assertThat(released).hasSize(IN_RANGE - 9).doesNotHaveDuplicates();
        assertThat(streaming.explain("2:0", null).reason()).isEqualTo("memory");
        assertThat(streaming.explain("3:0", null).reason()).isEqualTo("too-far");
        assertThat(streaming.sources().get(0).memoryRadius()).isEqualTo(96);
        assertThat(streaming.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("memory");
            assertThat(finding.toString()).contains("to 96 m", "12 cells");
        });

        limit(all);
        assertThat(resident()).hasSize(IN_RANGE);
        assertThat(released).hasSize(IN_RANGE - 9);
    }

    @Test
    void artThatIsNotKnownBeforehandNeverPassesTheLimitAndTakesNothingBack() {
        streaming.add(List.of(Town.in(6, 6, "palace.glb")));
        long limit = limit(roomFor(7));
        rig.visit(source, 5000, 0);
        released.clear();
        peak = 0;

        source.setPosition(new Vector3d(5 * 64 + 40, 0, 5 * 64 + 36));
        frames(200);
        assertThat(peak).isLessThanOrEqualTo(limit);
        assertThat(released).isEmpty();
        assertThat(resident()).containsExactlyInAnyOrder("5:5", "6:5", "5:6", "5:4");
        assertThat(streaming.stats().pending()).isZero();
    }

    @Test
    void hoveringLoadsAndReleasesNothing() {
        limit(roomFor(11));
        for (double x : new double[] {32, 64, 100}) {
            rig.visit(source, x, 32);
            Stats before = streaming.stats();
            for (int step = 0; step < 40; step++) {
                source.setPosition(new Vector3d(x + 7 * Math.sin(step), 0, 32 + 7 * Math.cos(3 * step)));
                frames(3);
            }
            assertThat(List.of(streaming.stats().spawned(), streaming.stats().released()))
                    .containsExactly(before.spawned(), before.released());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFlightStaysUnderTheLimitAndLoadsNoCellTwice(boolean withHeavyProxies) {
        source.setRadii(Radii.of(100));
        if (withHeavyProxies) {
            streaming.configure(new Settings().proxyRadius(190).proxyUnloadRadius(191));
            for (int x = -9; x <= 9; x++) {
                streaming.setProxy(x + ":0", List.of(Town.in(x, 0, "house-far" + x + ".glb")));
            }
        } else {
            streaming.deriveProxies(new ProxyOptions());
        }
        long limit = limit(roomFor(withHeavyProxies ? 14 : 8));
        rig.visit(source, -500, 20);
        released.clear();
        peak = 0;
        for (int x = -500; x < 500; x += 2) {
            source.setPosition(new Vector3d(x, 0, 20));
            frames(1);
            assertThat(resident()).contains(streaming.cellAt(source.position()));
        }
        assertThat(peak).isBetween(limit - 2 * each, limit);
        assertThat(released).doesNotHaveDuplicates();
    }

    @Test
    void aFlightOnRealThreadsStaysUnderTheLimitAtEveryMoment() throws InterruptedException {
        long limit = roomFor(8);
        try (Vicinity world = new Vicinity(Town.ASSETS)) {
            world.streaming().add(Town.records(9));
            world.sceneRoot().updateGeometricState();
            world.sceneRoot().checkCulling(new Camera(1, 1));
            world.streaming().configure(new Settings().memoryLimit(limit));
            StreamingPoint flyer = world.streaming().addSource(new Vector3d(), Radii.NONE);
            for (int frame = 0; frame < 400; frame++) {
                flyer.setPosition(new Vector3d(5 * frame % 1000 - 500, 0, frame - 200));
                world.update(0.01);
                if (frame % 50 == 49) {
                    world.streaming().flush();
                    assertThat(world.streaming().stats().cellsResident()).isBetween(5L, 8L);
                }
                Thread.sleep(1);
                Stats stats = world.streaming().stats();
                assertThat(stats.bytesResident() + stats.bytesArt()).isLessThanOrEqualTo(limit);
            }
        }
    }

    @Test
    void aTeleportWaitsForTheOldCellsToGo() {
        streaming.configure(new Settings().budget(2));
        long limit = limit(roomFor(5));
        peak = 0;
        source.setPosition(new Vector3d(32 + 7 * 64, 0, 32));
        frames(100);
        assertThat(resident()).hasSize(5).contains("7:0");
        assertThat(peak).isLessThanOrEqualTo(limit);
    }

    @Test
    void theOwnCellOfEachSourceLoadsWhateverTheLimitAndDoesNotFlickerOnABorder() {
        rig.source(6 * 64, 6 * 64);
        streaming.deriveProxies(new ProxyOptions());
        limit(1);
        assertThat(resident()).containsExactlyInAnyOrder("0:0", "6:6");
        assertThat(streaming.explain("1:0", null).text()).contains("shows only its proxy");
        assertThat(streaming.diagnose()).extracting(Finding::code).containsExactly("memory", "memory-overrun");

        rig.visit(source, 63, 32);
        rig.visit(source, 65, 32);
        released.clear();
        rig.visit(source, 63, 32);
        rig.visit(source, 65, 32);
        assertThat(released).isEmpty();
        rig.visit(source, 96, 32);
        assertThat(released).containsExactly("0:0");
    }

    @Test
    void aHigherPriorityGetsItsRoomFirst() {
        rig.source(6 * 64 + 32, 32).set("priority", 1);
        limit(roomFor(10));
        assertThat(resident()).hasSize(10).contains("0:0", "7:1").doesNotContain("1:0");
        assertThat(streaming.sources()).extracting(SourceInfo::memoryRadius).containsExactly(32.0, 96.0);
    }

    @Test
    void persistentLayersAndHeldRegionsStay() {
        streaming.add(List.of(Town.in(40, 0, "house-tower.glb")), new Filing().layer("landmarks"));
        streaming.setLayer("landmarks", new LayerSettings().persistent(true));
        streaming.hold(new CellEvent.Square(5 * 64, 0, 6 * 64, 64));
        limit(roomFor(4));
        assertThat(resident()).containsExactlyInAnyOrder("0:0", "40:0", "5:0");
    }

    @Test
    void cellsMakeRoomForWhatTheGameSpawnsAndReturnWhenItGoes() {
        long limit = limit(roomFor(9));
        for (int round = 0; round < 4; round++) {
            Entity palace = rig.entities.spawn(Town.in(0, 0, "palace.glb"));
            streaming.flush();
            assertThat(resident()).hasSize(5);
            assertThat(used()).isLessThanOrEqualTo(limit);
            palace.destroy();
            streaming.flush();
            assertThat(resident()).hasSize(9);
        }
    }

    @Test
    void aCellWhoseEventsLoadArtDoesNotComeAndGoForEver() {
        rig.visit(source, 5000, 0);
        Map<String, Entity> guests = new HashMap<>();
        streaming.on(
                CellEvent.Kind.LOADED,
                event -> guests.put(
                        event.key(),
                        rig.entities.spawn(Town.in(0, 0, "palace" + event.key().replace(':', '_') + ".glb"))));
        streaming.on(
                CellEvent.Kind.RELEASED, event -> guests.remove(event.key()).destroy());
        long limit = limit(roomFor(16));
        rig.visit(source, 40, 36);
        long spawned = streaming.stats().spawned();
        frames(50);
        assertThat(streaming.stats().spawned()).isEqualTo(spawned);
        assertThat(used()).isLessThanOrEqualTo(limit);
        assertThat(resident()).hasSizeBetween(2, 4);
    }

    @Test
    void aCellThatGrewWhileOnlyPartOfItStoodKeepsItsRoomUntilItHasGone() {
        streaming.clear();
        streaming.add(List.of(parcel(0, 1)));
        streaming.add(IntStream.range(0, 20).mapToObj(i -> parcel(7, 5000)).toList());
        limit(1_000_000);
        streaming.configure(new Settings().loading(false));
        streaming.add(List.of(parcel(0, 1)));
        for (int i = 0; i < 40; i++) {
            streaming.capture(List.of(rig.entities.spawn(parcel(0, i == 0 ? 200_000 : 1))), new Filing());
        }
        long limit = used() + 2000;
        streaming.configure(new Settings().memoryLimit(limit).budget(2).loading(true));
        source.setPosition(new Vector3d(32 + 7 * 64, 0, 32));
        peak = 0;
        frames(100);
        assertThat(resident()).containsExactly("7:0");
        assertThat(peak).isLessThanOrEqualTo(limit);
    }

    @Test
    void aCellThatIsLandingStopsOnceItsRoomIsGone() {
        streaming.clear();
        rig.visit(source, 5000, 0);
        // The far cell's read holds the same art as the loose entity, so that art seems to go when the cell is cut.
        rig.entities.spawn(Town.in(0, 0, "palace.glb"));
        streaming.add(List.of(Town.in(2, 0, "palace.glb")));
        streaming.add(IntStream.range(0, 5).mapToObj(i -> parcel(1, 2000)).toList());
        streaming.configure(new Settings().budget(2).artCache(0));
        source.setPosition(new Vector3d(32, 0, 32));
        frames(2);
        assertThat(rig.count("parcel")).isBetween(1, 4);
        long limit = used();
        streaming.configure(new Settings().memoryLimit(limit));
        peak = 0;
        frames(10);
        assertThat(peak).isLessThanOrEqualTo(limit);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 1", "false, 2"})
    void texturesThatAreDecodedAtTheFirstDrawingWaitForTheirRoom(boolean spatialsAreLent, int viewPorts) {
        try (Rig fresh = new Rig(Town.ASSETS)) {
            fresh.streaming.add(Town.records(3));
            fresh.streaming.configure(new Settings().memoryLimit(roomFor(10)));
            fresh.source(32, 32);
            fresh.streaming.flush();
            assertThat(fresh.streaming.stats().cellsResident()).isEqualTo(IN_RANGE);
            if (spatialsAreLent) {
                fresh.entities.findAll("house*").forEach(Entity::spatial);
            }
            for (int frame = 0; frame < 10; frame++) {
                for (int view = 0; view < viewPorts; view++) {
                    fresh.draw();
                }
                Stats stats = fresh.streaming.stats();
                assertThat(stats.bytesResident() + stats.bytesArt()).isLessThanOrEqualTo(roomFor(10));
                fresh.world.step(0.01);
            }
            assertThat(fresh.streaming.stats().cellsResident()).isEqualTo(9);
            assertThat(Drawn.geometries(fresh.world))
                    .extracting(geometry -> geometry.getMaterial()
                            .getTextureParam("BaseColorMap")
                            .getTextureValue()
                            .getImage()
                            .getWidth())
                    .containsOnly(Town.SIDE);
        }
    }

    @Test
    void whileUnloadingIsPausedNothingGoesAndNothingMoreComes() {
        streaming.configure(new Settings().unloading(false));
        limit(roomFor(5));
        rig.visit(source, 32 + 7 * 64, 32);
        assertThat(released).isEmpty();
        assertThat(resident()).containsExactly("7:0");
        rig.visit(source, 32, 32);
        streaming.add(List.of(Town.in(1, 0, "palace.glb")));
        streaming.flush();
        assertThat(rig.count("palace.glb")).isZero();
        streaming.configure(new Settings().unloading(true));
        streaming.flush();
        assertThat(resident()).containsExactlyInAnyOrder("0:0", "-1:0", "0:1", "0:-1");
    }

    @Test
    void readinessDoesNotWaitForWhatIsCutUnlessItIsUnderfoot() {
        limit(roomFor(5));
        assertThat(streaming.isReady(source.position(), 120)).isTrue();
        assertThat(streaming.isReady(new Vector3d(32 + 2 * 64, 0, 32), 0)).isFalse();
    }

    @Test
    void aSwapEndsWithTheNewLayerInTheOldOnesRoom() {
        streaming.setLayer("ruin", new LayerSettings().state(LayerState.UNLOADED));
        for (int cell = 0; cell < 25; cell++) {
            streaming.add(
                    List.of(Town.in(cell % 5 - 2, cell / 5 - 2, "house-ruin" + cell + ".glb")),
                    new Filing().layer("ruin"));
        }
        streaming.deriveProxies(new ProxyOptions());
        long limit = limit(roomFor(10));
        peak = 0;
        streaming.swapLayers("default", "ruin");
        streaming.flush();
        assertThat(rig.count("house-ruin*")).isBetween(9, 11);
        assertThat(rig.count("house-well*")).isZero();
        assertThat(peak).isLessThanOrEqualTo(limit);
    }

    @Test
    void aChangeInACutCellIsKeptAndSaved(@TempDir Path folder) {
        rig.entities.findAll("house2_0.glb").get(0).setName("renamed");
        limit(roomFor(5));
        assertThat(rig.count("renamed")).isZero();
        streaming.save(folder.resolve("game.save"));
        streaming.restore(folder.resolve("game.save"));
        streaming.flush();
        assertThat(resident()).hasSize(5);
        limit(0);
        assertThat(resident()).hasSize(IN_RANGE);
        assertThat(rig.count("renamed")).isOne();
    }

    @Test
    void aCutCellReturnsOnceWhatMadeItHeavyIsRemoved() {
        long palace = streaming.add(List.of(Town.in(1, 0, "palace.glb"))).ids().get(0);
        streaming.flush();
        limit(roomFor(5));
        assertThat(resident()).containsExactly("0:0");
        streaming.remove(palace);
        streaming.flush();
        assertThat(resident()).hasSize(5);
    }

    @Test
    void aGeneratedLayerIsCutLikeAnyOther() {
        streaming.clear();
        streaming.generate(
                "wild",
                plot -> List.of(EntityRecord.named("hut")
                        .at(plot.minX() + 1, 0, plot.minZ() + 1)
                        .withModel("house" + plot.key().replace(':', '_') + ".glb")),
                new GeneratorOptions());
        long limit = limit(roomFor(6));
        peak = 0;
        for (int x = 32; x < 2000; x += 64) {
            rig.visit(source, x, 32);
            assertThat(rig.count("hut")).isBetween(5, 7);
        }
        assertThat(peak).isLessThanOrEqualTo(limit);
    }

    /** Has no art, and about so many bytes of content. */
    private static EntityRecord parcel(int cellX, int bytes) {
        return EntityRecord.named("parcel").at(64 * cellX + 32, 0, 32).withAttribute("load", "x".repeat(bytes));
    }

    private long roomFor(int cells) {
        return first + (cells - 1) * each + each / 4;
    }

    private long limit(long bytes) {
        streaming.configure(new Settings().memoryLimit(bytes));
        streaming.flush();
        return bytes;
    }

    private long used() {
        Stats stats = streaming.stats();
        return stats.bytesResident() + stats.bytesArt();
    }

    private void frames(int count) {
        for (int frame = 0; frame < count; frame++) {
            rig.world.update(1 / 60.0);
            for (int job = 0; job < 20; job++) {
                rig.worker.run(1);
                peak = Math.max(peak, used());
            }
        }
    }

    private List<String> resident() {
        return streaming.cells(new CellQuery()).stream()
                .filter(cell -> cell.state() == CellState.RESIDENT)
                .map(CellInfo::key)
                .toList();
    }
}
