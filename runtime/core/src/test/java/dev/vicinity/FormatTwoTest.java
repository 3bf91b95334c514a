package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of format version 2, which has layers' further rules, storeys, a wrap, generated cells, colliders' boxes and merged proxies. */
class FormatTwoTest {
    private static final Path FIXTURES = Path.of("src", "test", "resources", "formats");
    private static final Path EXPORT = Path.of("src", "test", "resources", "export-v2");
    private static final String HASH = "3db44043656dd0e93e126e8400fb20df2b32964bf525ecaf96cfefcc8c3a73b3";

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @BeforeEach
    void standInForTheGroundModule() {
        rig.entities.define(new ComponentType("Collider", Table.EMPTY));
    }

    @Test
    void theWorldFileOpensWhole() throws IOException {
        streaming.open(FIXTURES.resolve("v2.world"));
        assertThat(streaming.contentHash()).isEqualTo(HASH);
        assertThat(streaming.config().wrap()).isEqualTo(new Config.Wrap(4096, 0));
        assertThat(streaming.layers())
                .extracting(LayerInfo::name, LayerInfo::level, LayerInfo::parent, LayerInfo::bounds)
                .containsExactly(
                        tuple("caves", 0, "hills", "cell"),
                        tuple("grass", 0, null, "cell"),
                        tuple("hills", 2, null, "content"));
        assertThat(streaming.cells(new CellQuery()))
                .extracting(CellInfo::key)
                .containsExactly("63:-7:0", "0:0:0", "0:0", "1:0", "2:0");
        assertThat(seenFromTheOrigin()).containsExactlyInAnyOrder("mouse", "ridge", "tuft 0:0", "tuft 1:0");
        try (WorldFile file = new WorldFile(FIXTURES.resolve("v2.world"))) {
            assertThat(file.verify().faults()).isEmpty();
        }
        assertThat(rig.log).isEmpty();
    }

    @Test
    void theWorldFileHasItsFarFieldAndKnowsWhereItsCollidersAre() {
        streaming.open(FIXTURES.resolve("v2.world"));
        rig.visit(rig.source(0, 0), 500, 1100);
        assertThat(streaming.proxies())
                .filteredOn(proxy -> proxy.entities() > 0)
                .extracting(ProxyInfo::level)
                .containsExactly(1);
        assertThat(streaming.explain("0:0", "grass").text()).contains("shows only its proxy");
        assertThat(List.of(0, 5))
                .map(z -> rig.world.kernel.bodySupport.firstLate(new Vector3d(1100, 1, z), 1) != null)
                .containsExactly(true, false);
        assertThat(rig.log).isEmpty();
    }

    @Test
    void theSaveRestoresWhole() {
        streaming.open(FIXTURES.resolve("v2.world"));
        streaming.generate("moss", FormatTwoTest::tuft, new GeneratorOptions().area(0, 0, 128, 64));
        streaming.restore(FIXTURES.resolve("v2.save"));
        assertThat(seenFromTheOrigin()).containsExactlyInAnyOrder("ridge", "tuft 0:0", "tuft 1:0", "tuft 1:0");
        assertThat(rig.entities.find("ridge").isActive()).isFalse();
        assertThat(streaming.cells(new CellQuery().layer("caves")))
                .extracting(CellInfo::key)
                .containsExactly("63:-7:0", "0:9:0");
        assertThat(rig.log).isEmpty();
    }

    @Test
    void theExportBakesToTheSameHash(@TempDir Path folder) throws IOException {
        assertThat(new Bakery(rig.world, folder.resolve("again.world"))
                        .addJson(EXPORT)
                        .bake()
                        .contentHash())
                .isEqualTo(HASH);
    }

    @Test
    void cellsThatWereGeneratedAreNotMadeAgainAfterAnExport(@TempDir Path folder) throws IOException {
        streaming.generate("grass", FormatTwoTest::tuft, new GeneratorOptions().area(0, 0, 128, 64));
        seenFromTheOrigin();
        rig.entities.find("tuft 0:0").destroy();
        streaming.bake(folder.resolve("first.world"));
        try (WorldFile file = new WorldFile(folder.resolve("first.world"))) {
            assertThat(file.verify().faults()).isEmpty();
            file.export(folder.resolve("export"));
        }
        try (Rig other = new Rig()) {
            new Bakery(other.world, folder.resolve("again.world"))
                    .addJson(folder.resolve("export"))
                    .bake();
        }

        streaming.clear();
        streaming.open(folder.resolve("again.world"));
        streaming.generate("grass", FormatTwoTest::tuft, new GeneratorOptions().area(0, 0, 128, 64));
        assertThat(seenFromTheOrigin()).containsExactly("tuft 1:0");
        assertThat(folder.resolve("export/world.json")).content().contains("\"version\": 3");
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash(@TempDir Path temporary) throws IOException {
        Path folder = Path.of(System.getProperty("fixtures", temporary.toString()));

        streaming.configure(new Settings().wrap(4096, 0));
        streaming.setLayer("hills", new LayerSettings().level(2).contentBounds(true));
        streaming.setLayer(
                "caves", new LayerSettings().cellHeight(64).parent("hills").zoom(new Zoom(null, 50.0)));
        streaming.add(
                List.of(Rig.rock("ridge", 600, 0).scaled(1100, 1, 1).withComponent("Collider", Table.EMPTY)),
                new Filing().layer("hills"));
        streaming.add(
                List.of(Rig.rock("mouse", 5, 5), Rig.rock("bat", 0, 0).at(-5, -400, 5)), new Filing().layer("caves"));
        streaming.generate("grass", FormatTwoTest::tuft, new GeneratorOptions().area(0, 0, 128, 64));
        streaming.deriveProxies(new ProxyOptions()
                .granularity(ProxyOptions.Granularity.MERGED)
                .levels(2)
                .layer("grass"));
        String hash = streaming.bake(folder.resolve("v2.world")).contentHash();

        streaming.clear();
        streaming.open(folder.resolve("v2.world"));
        streaming.generate("moss", FormatTwoTest::tuft, new GeneratorOptions().area(0, 0, 128, 64));
        seenFromTheOrigin();
        rig.entities.find("mouse").setPosition(5, 600, 5);
        rig.entities.findAll("tuft 0:0").get(1).destroy();
        streaming.setLayer("hills", new LayerSettings().state(LayerState.LOADED));
        streaming.save(folder.resolve("v2.save"));
        try (WorldFile file = new WorldFile(folder.resolve("v2.world"))) {
            file.export(folder.resolve("export-v2"));
        }
        assertThat(hash).isEqualTo(HASH);
        assertThat(List.of(
                        FormatTest.versionOf(folder.resolve("v2.world")),
                        FormatTest.versionOf(folder.resolve("v2.save"))))
                .containsOnly(FileKind.VERSION);
    }

    private static List<EntityRecord> tuft(Generator.Plot cell) {
        return List.of(
                Rig.rock("tuft " + cell.key(), cell.minX() + cell.random().getAsDouble(), 1));
    }

    private List<String> seenFromTheOrigin() {
        rig.source(0, 0);
        streaming.flush();
        return rig.entities.findAll("*").stream().map(Entity::name).toList();
    }
}
