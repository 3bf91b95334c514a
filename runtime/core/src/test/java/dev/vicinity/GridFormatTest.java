package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Config;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The section {@code grid}, in a world file, a save and an export. */
class GridFormatTest {
    private static final Path RESOURCES = Path.of("src", "test", "resources");
    private static final Path FIXTURES = RESOURCES.resolve("formats");
    private static final Path EXPORT = RESOURCES.resolve("export-v3-grid");
    private static final String HASH = "3f52d7e3905540113a53090b586e627454067877914b1b31582746c1362e9099";
    private static final Config.GridOrigin ORIGIN = new Config.GridOrigin(-32, 20.5);

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @TempDir
    private Path folder;

    @Test
    void theKeptFilesOpenAndTheirExportBakesToTheSameHash() throws IOException {
        check(FIXTURES.resolve("v3-grid.world"), FIXTURES.resolve("v3-grid.save"));
        assertThat(bakery().addJson(EXPORT).bake().contentHash()).isEqualTo(HASH);
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash() throws IOException {
        Path into = Path.of(System.getProperty("fixtures", folder.toString()));
        streaming.configure(new Settings().gridOrigin(ORIGIN.x(), ORIGIN.z()));
        streaming.add(List.of(Rig.rock("inn", -20, 30), Rig.rock("mill", 20, 30), Rig.rock("cart", 40, 0)));
        streaming.setProxy("0:0", List.of(Rig.rock("roofs", 0, 30)));
        streaming.bake(into.resolve("v3-grid.world"));
        streaming.clear();
        streaming.open(into.resolve("v3-grid.world"));
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.find("cart").setPosition(-33, 0, 21);
        streaming.save(into.resolve("v3-grid.save"));
        try (WorldFile file = new WorldFile(into.resolve("v3-grid.world"))) {
            file.export(into.resolve("export-v3-grid"));
        }
        check(into.resolve("v3-grid.world"), into.resolve("v3-grid.save"));
        assertThat(into.resolve("export-v3-grid/world.json")).hasSameTextualContentAs(EXPORT.resolve("world.json"));
    }

    @Test
    void onlyAShiftedWorldHasTheSectionAndAnotherHash() {
        streaming.add(List.of(Rig.rock("rock", 30, 30)));
        List<String> hashes = new ArrayList<>();
        for (double x : new double[] {0, 1, -0.0}) {
            streaming.configure(new Settings().gridOrigin(x, 0));
            hashes.add(streaming.bake(folder.resolve("a.world")).contentHash());
            try (ContentFile file = new ContentFile(folder.resolve("a.world"), FileKind.WORLD)) {
                assertThat(file.sectionNames().contains("grid")).isEqualTo(x != 0);
            }
        }
        assertThat(hashes.get(0)).isEqualTo(hashes.get(2)).isNotEqualTo(hashes.get(1));
    }

    @Test
    void anExportsAuthoredProxyFitsNoOtherOrigin() {
        assertThatThrownBy(() -> bakery().gridOrigin(0, 0).addJson(EXPORT))
                .hasMessageContainingAll("0_0.json", "made for a cellSize of 64 and a gridOrigin of x = -32, z = 20.5");
    }

    private Bakery bakery() {
        return new Bakery(rig.world, folder.resolve("again.world"));
    }

    private static void check(Path world, Path save) throws IOException {
        try (Rig rig = new Rig();
                WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).isEmpty();
            assertThat(file.info().gridOrigin()).isEqualTo(ORIGIN);
            rig.streaming.open(world);
            assertThat(rig.streaming.contentHash()).isEqualTo(HASH);
            assertThat(rig.streaming.config().gridOrigin()).isEqualTo(ORIGIN);
            assertThat(rig.streaming.cells(new CellQuery()))
                    .extracting(CellInfo::key)
                    .containsExactly("0:0", "1:-1");
            rig.streaming.restore(save);
            assertThat(rig.streaming.cells(new CellQuery()))
                    .extracting(CellInfo::key)
                    .containsExactly("-1:0", "0:0");
            assertThat(Plain.everything(rig.world))
                    .containsExactly("cart at -33.0 {}", "inn at -20.0 {}", "mill at 20.0 {}");
        }
    }
}
