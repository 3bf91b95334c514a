package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Box;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Merged proxies together with the rest. With the default radii, three levels reach 720, 1,440 and 2,880 m. */
class MergedProxiesTest {
    private static final Generator ONE_HOUSE = plot -> List.of(house(plot.minX() + 32, plot.minZ() + 32));

    private final Rig rig = new Rig();
    private final Streaming streaming = rig.streaming;

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    private static ProxyOptions merged(int levels) {
        return new ProxyOptions().granularity(ProxyOptions.Granularity.MERGED).levels(levels);
    }

    private static EntityRecord house(double x, double z) {
        return EntityRecord.named("house").at(x, 4, z).scaled(10, 8, 10).withModel("@builtin::meshes.house");
    }

    /** One house in each of 64 cells along +X. */
    private void street() {
        streaming.add(
                IntStream.range(0, 64).mapToObj(i -> house(32 + 64 * i, 32)).toList());
    }

    private List<String> standing() {
        return streaming.proxies().stream()
                .filter(proxy -> proxy.entities() > 0)
                .map(proxy -> proxy.level() + "/" + proxy.key())
                .toList();
    }

    private List<Geometry> meshes() {
        return Drawn.geometries(rig.world).stream()
                .filter(geometry -> geometry.getName().equals("merged proxy"))
                .toList();
    }

    private List<String> drawn() {
        return meshes().stream()
                .map(mesh -> mesh.getTriangleCount() + " in " + mesh.getWorldBound())
                .sorted()
                .toList();
    }

    private BoundingBox onlyMesh() {
        assertThat(meshes()).hasSize(1);
        return (BoundingBox) meshes().get(0).getWorldBound();
    }

    @Test
    void aMergeThatIsUnderWayComesOutTheSameWhateverTheFramesDoMeanwhile() {
        street();
        streaming.deriveProxies(merged(3));
        streaming.bake(folder.resolve("street.world"));
        streaming.clear();
        rig.source(0, 0);
        List<List<String>> outcomes = new ArrayList<>();
        for (int jobsBetweenFrames : new int[] {1000, 0, 1, 3}) {
            streaming.open(folder.resolve("street.world"));
            streaming.flush();
            List<String> asBaked = drawn();
            for (int cell = 20; cell < 44; cell += 3) {
                streaming.add(List.of(house(32 + 64 * cell, 10).scaled(10, cell, 10)));
                rig.world.update(0.02f);
                rig.worker.run(jobsBetweenFrames);
                if (cell == 32) {
                    streaming.deriveProxies(merged(3));
                }
            }
            streaming.flush();
            assertThat(drawn()).isNotEqualTo(asBaked);
            outcomes.add(drawn());
            streaming.close();
        }
        assertThat(outcomes).containsOnly(outcomes.get(0));
        assertThat(rig.messages()).isEmpty();
    }

    @Test
    void eachLevelReachesTwiceAsFarInOneDrawCallForEachProxyAndOneMaterial() {
        street();
        assertThat(streaming.deriveProxies(merged(3)).records()).isEqualTo(64 + 32 + 16);
        rig.visit(rig.source(0, 0), 0, 0);

        assertThat(standing())
                .containsExactlyElementsOf(List.of(
                                IntStream.range(2, 12).mapToObj(x -> "0/" + x + ":0"),
                                IntStream.range(6, 12).mapToObj(x -> "1/" + x + ":0"),
                                IntStream.range(6, 12).mapToObj(x -> "2/" + x + ":0"))
                        .stream()
                        .flatMap(level -> level)
                        .toList());
        assertThat(meshes()).hasSize(22);
        assertThat(meshes().stream().map(Geometry::getMaterial).distinct()).hasSize(1);
    }

    @Test
    void aBakedWorldKeepsEveryLevelAndSurvivesAnExport() throws IOException {
        street();
        streaming.setProxy("70:0", List.of(house(4500, 10)));
        streaming.setProxy("30:0", List.of());
        streaming.deriveProxies(merged(3).material("@builtin::materials.default"));
        streaming.setProxy("31:0", List.of());
        Stats before = streaming.stats();
        List<ProxyInfo> proxies = streaming.proxies();
        Path world = folder.resolve("street.world");
        streaming.bake(world);
        rig.visit(rig.source(0, 0), 2000, 2000);
        List<String> drawn = drawn();

        try (WorldFile file = new WorldFile(world)) {
            WorldInfo info = file.verify();
            assertThat(info.faults()).isEmpty();
            assertThat(info.totals().proxies()).isEqualTo(before.proxies());
            file.export(folder.resolve("export"));
        }
        assertThat(Files.readAllBytes(world)[63]).as("its version").isEqualTo((byte) 3);
        long bytesOfProxies = streaming.stats().bytesProxy();
        streaming.clear();
        assertThat(meshes()).isEmpty();
        assertThat(streaming.stats().proxies()).isZero();

        try (Rig bakery = new Rig()) {
            new Bakery(bakery.world, folder.resolve("again.world"))
                    .addJson(folder.resolve("export"))
                    .bake();
        }
        for (String name : List.of("street.world", "again.world")) {
            streaming.open(folder.resolve(name));
            assertThat(streaming.proxies()).isEqualTo(proxies);
            streaming.flush();
            assertThat(drawn()).isEqualTo(drawn);
            assertThat(streaming.stats().bytesProxy()).isEqualTo(bytesOfProxies);
            streaming.close();
        }
    }

    @Test
    void aChangeIsInTheBlockAboveAtOnceAndAnEmptiedBlockGoes() {
        long first = streaming.add(List.of(house(2100, 10))).ids().get(0);
        streaming.deriveProxies(merged(3));
        rig.visit(rig.source(0, 0), 0, 0);

        long second = streaming.add(List.of(house(2200, 10))).ids().get(0);
        for (int frame = 0; frame < 3; frame++) {
            rig.world.update(0.01);
            assertThat(standing()).containsExactly("2/8:0");
            rig.worker.run(9);
        }
        assertThat(onlyMesh().getXExtent()).isCloseTo(55, within(1f));

        streaming.remove(first);
        streaming.remove(second);
        streaming.flush();
        assertThat(meshes()).isEmpty();
        assertThat(streaming.proxies()).isEmpty();
        assertThat(streaming.stats().bytesProxy()).isZero();
    }

    @Test
    void capturedContentStaysInViewUntilItsBlockIsUp() {
        streaming.deriveProxies(merged(3));
        streaming.configure(new Settings().budget(2));
        rig.source(0, 0);
        streaming.capture(rig.entities.spawn(house(2100, 10)));

        for (int frame = 0; frame < 12; frame++) {
            rig.world.update(0.01);
            assertThat(Drawn.count(rig.world)).isPositive();
            rig.worker.run(1);
        }
        streaming.flush();
        assertThat(standing()).containsExactly("2/8:0");
    }

    @Test
    void aBlockStaysWhileAPartOfItCannotBeRead() {
        streaming.add(List.of(house(2100, 10)), Rig.vfs());
        streaming.deriveProxies(merged(3));
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();

        rig.disk.unreadable = address -> true;
        rig.visit(source, 1000, 0);
        assertThat(standing()).containsExactly("2/8:0");
        assertThat(streaming.stats().failed()).isEqualTo(1);

        rig.disk.unreadable = address -> false;
        rig.world.step(1);
        assertThat(standing()).containsExactly("1/16:0");
    }

    @Test
    void otherCellsGetTheirOwnLevels() {
        streaming.add(List.of(house(2100, 10).at(2100, 150, 10)));
        streaming.deriveProxies(merged(3));
        rig.visit(rig.source(0, 0), 0, 0);

        streaming.configure(new Settings().cellSize(32));
        streaming.flush();
        assertThat(standing()).containsExactly("2/16:0");

        streaming.setLayer("default", new LayerSettings().level(2).cellHeight(100));
        streaming.flush();
        assertThat(standing()).containsExactly("2/4:1:0");

        streaming.bake(folder.resolve("stacked.world"));
        streaming.clear();
        streaming.open(folder.resolve("stacked.world"));
        streaming.flush();
        assertThat(standing()).containsExactly("2/4:1:0");
        assertThat(streaming.stats().proxies()).isEqualTo(3);

        streaming.deriveProxies(new ProxyOptions());
        streaming.flush();
        assertThat(meshes()).isEmpty();
        assertThat(streaming.stats().proxies()).isEqualTo(1);
    }

    @Test
    void aLayerShowsNothingWhileItIsOffNorWithinItsMinRadius() {
        street();
        streaming.deriveProxies(merged(3));
        streaming.setLayer("default", new LayerSettings().minRadius(100));
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(standing()).startsWith("0/2:0").hasSize(22);

        streaming.setLayer("default", new LayerSettings().enabled(false));
        streaming.step();
        assertThat(standing()).isEmpty();
    }

    @Test
    void aBlockIsDrawnAcrossTheSeamAndFollowsTheOrigin() {
        streaming.configure(new Settings().wrap(8192, 8192));
        streaming.add(List.of(house(6192, 10)));
        streaming.deriveProxies(merged(3));
        rig.world.origin().followFirstSource();
        rig.source(10, 10);
        rig.world.step(0.01);
        streaming.flush();
        assertThat(standing()).containsExactly("2/24:0");
        assertThat(rig.world.origin().toWorld(onlyMesh().getCenter()).x).isCloseTo(-2000, within(0.5));

        rig.world.origin().moveTo(new Vector3d(300, 0, 0));
        assertThat(onlyMesh().getCenter().x).isCloseTo(-2300, within(0.5f));
    }

    @Test
    void allOfAGeneratorsAreaIsMergedWhicheverComesFirst() {
        GeneratorOptions area = new GeneratorOptions().area(2048, 0, 2304, 256);
        streaming.generate("early", ONE_HOUSE, area);
        streaming.deriveProxies(merged(3));
        streaming.generate("late", ONE_HOUSE, area);
        rig.visit(rig.source(0, 0), 0, 0);
        List<String> drawn = drawn();
        assertThat(standing()).containsExactly("2/8:0", "2/8:0");
        assertThat(drawn.get(0)).isEqualTo(drawn.get(1));

        streaming.save(folder.resolve("slot.save"));
        streaming.restore(folder.resolve("slot.save"));
        streaming.flush();
        assertThat(drawn()).isEqualTo(drawn);
    }

    @Test
    void oneLevelServesAnEndlessGeneratorAndASwap() {
        streaming.configure(new Settings().proxyRadius(200));
        streaming.generate("village", ONE_HOUSE, new GeneratorOptions());
        streaming.add(List.of(house(190, 10)), new Filing().layer("ruin"));
        streaming.setLayer("ruin", new LayerSettings().enabled(false));
        streaming.deriveProxies(merged(1));
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(meshes()).hasSizeGreaterThan(10);

        streaming.swapLayers("village", "ruin");
        streaming.flush();
        assertThat(onlyMesh().getCenter().x).isCloseTo(190, within(0.5f));
    }

    @Test
    void whatCannotGoTogetherIsRefusedWithTheReason() {
        assertThatThrownBy(() -> streaming.deriveProxies(new ProxyOptions().levels(2)))
                .hasMessageContainingAll("levels", "merged");
        assertThatThrownBy(() -> merged(9)).hasMessageContaining("from 1 to 8");
        assertThatThrownBy(() -> streaming.deriveProxies(merged(1).padding(1))).hasMessageContaining("padded");

        streaming.generate("endless", ONE_HOUSE, new GeneratorOptions());
        assertThatThrownBy(() -> streaming.deriveProxies(merged(2))).hasMessageContaining("needs an area");
        streaming.deriveProxies(merged(3).layer("town"));
        assertThatThrownBy(() -> streaming.generate("town", ONE_HOUSE, new GeneratorOptions()))
                .hasMessageContaining("needs an area");
        assertThatThrownBy(() -> streaming.swapLayers("endless", "town")).hasMessageContaining("levels = 1");

        assertThatThrownBy(() -> streaming.configure(new Settings().wrap(640, 640)))
                .hasMessageContaining("256 m cells of level 2");
        streaming.configure(new Settings().wrap(768, 768));
        assertThatThrownBy(() -> streaming.deriveProxies(merged(4).layer("town")))
                .hasMessageContaining("512 m cells of level 3");
    }

    @Test
    void aCapturedSpatialIsMergedInItsOwnColour() {
        Geometry crate = new Geometry("crate", new Box(3, 4, 5));
        crate.setMaterial(new Material(Rig.ASSETS, Materials.UNSHADED));
        crate.getMaterial().setColor("Color", ColorRGBA.Red);
        crate.setLocalTranslation(0, 20, 0);
        Node holder = new Node("holder");
        holder.attachChild(crate);
        holder.setLocalTranslation(500, 0, 0);
        streaming.capture(holder);
        streaming.deriveProxies(merged(1));
        rig.visit(rig.source(0, 0), 0, 0);

        assertThat(onlyMesh().getCenter().distance(holder.getLocalTranslation().add(0, 20, 0)))
                .isLessThan(0.05f);
        assertThat(onlyMesh().getZExtent()).isCloseTo(5, within(0.05f));
        ByteBuffer colours = (ByteBuffer)
                meshes().get(0).getMesh().getBuffer(VertexBuffer.Type.Color).getData();
        assertThat(List.of(colours.get(0), colours.get(1))).containsExactly((byte) 255, (byte) 0);

        assertThat(rig.entities.find("proxy").spatial().getWorldBound()).isNotNull();
        assertThat(onlyMesh().getZExtent()).isCloseTo(5, within(0.05f));
    }

    @Test
    void meshesThatComeAndGoUseTheSameMemoryAgain() {
        street();
        streaming.deriveProxies(merged(3));
        StreamingPoint source = rig.source(0, 0);
        BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .findFirst()
                .orElseThrow();
        long afterTwoLaps = 0;
        for (int lap = 0; lap < 12; lap++) {
            afterTwoLaps = lap == 2 ? direct.getCount() : afterTwoLaps;
            rig.visit(source, 0, 400);
            rig.visit(source, 4000, 400);
        }
        assertThat(direct.getCount()).isLessThan(afterTwoLaps + 20);
    }
}
