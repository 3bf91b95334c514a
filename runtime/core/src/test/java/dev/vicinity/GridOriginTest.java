package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Config;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changing the grid's origin: in a running world, between a save and its game, and in a patch. */
class GridOriginTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @TempDir
    private Path folder;

    @Test
    void itIsRefusedWhereANewCellSizeIs() {
        Settings shift = new Settings().gridOrigin(5, 0).loadRadius(7);
        streaming.setProxy("0:0", List.of(Rig.rock("tower", 0, 0)));
        assertThatThrownBy(() -> streaming.configure(shift))
                .hasMessageContaining("gridOrigin: cannot change while authored proxies exist");

        streaming.bake(folder.resolve("a.world"));
        streaming.clear();
        streaming.open(folder.resolve("a.world"));
        assertThatThrownBy(() -> streaming.configure(shift))
                .hasMessageContainingAll(
                        "gridOrigin: cannot change while a world file is open", "begin at x = 0, z = 0");
        streaming.configure(new Settings().gridOrigin(-0.0, 0));

        streaming.close();
        streaming.clear();
        plantACornerstoneInEachCell(streaming);
        rig.visit(rig.source(0, 0), 0, 0);
        assertThatThrownBy(() -> streaming.configure(shift))
                .hasMessageContaining("gridOrigin: cannot change once cells have been generated");
        assertThat(streaming.config().gridOrigin()).isEqualTo(new Config.GridOrigin(0, 0));
        assertThat(streaming.config().loadRadius()).isEqualTo(120);
    }

    @Test
    void anIndexCountsFromTheOrigin() {
        streaming.configure(new Settings().cellSize(1).gridOrigin(9e9, 0));
        streaming.add(List.of(Rig.rock("rock", 9e9 + 3, 0)));
        assertThat(streaming.cells(new CellQuery())).extracting(CellInfo::key).containsExactly("3:0");
        assertThatThrownBy(() -> streaming.cellAt(new Vector3d()))
                .hasMessageContainingAll("32-bit", "a gridOrigin of x = 9000000000, z = 0", "got 0");
        assertThatThrownBy(() -> streaming.configure(new Settings().gridOrigin(5, 0)))
                .hasMessageContainingAll("gridOrigin: ", "beyond a 32-bit cell index");
    }

    @Test
    void theLeastCornerOfACellLiesInItWhateverTheRounding() {
        streaming.configure(new Settings().gridOrigin(10.1, -0.3).loadRadius(1000));
        plantACornerstoneInEachCell(streaming);
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(rig.entities.findAll("*"))
                .hasSizeGreaterThan(700)
                .allSatisfy(
                        stone -> assertThat(streaming.cellAt(stone.position())).isEqualTo(stone.name()));
    }

    @Test
    void theLastEventOfACellHasTheBoundsOfItsFirst() {
        Map<CellEvent.Square, Integer> loads = new HashMap<>();
        streaming.on(CellEvent.Kind.LOADED, event -> loads.merge(event.bounds(), 1, Integer::sum));
        streaming.on(CellEvent.Kind.RELEASED, event -> loads.merge(event.bounds(), -1, Integer::sum));
        streaming.add(List.of(Rig.rock("rock", 20, 20)));
        rig.visit(rig.source(0, 0), 0, 0);
        streaming.configure(new Settings().gridOrigin(10, -10));
        streaming.flush();
        assertThat(loads)
                .isEqualTo(Map.of(new CellEvent.Square(0, 0, 64, 64), 0, new CellEvent.Square(10, -10, 74, 54), 1));
    }

    @Test
    void aSaveWithNoWorldTakesTheGamesOriginUnlessItIsTiedToItsCells() {
        streaming.configure(new Settings().gridOrigin(10, 0));
        long rock = streaming.add(List.of(Rig.rock("rock", 20, 0))).ids().get(0);
        streaming.save(folder.resolve("free.save"));
        streaming.setProxy("0:0", List.of(Rig.rock("tower", 20, 0)));
        streaming.save(folder.resolve("tied.save"));
        streaming.clear();
        streaming.configure(new Settings().gridOrigin(30, 0));

        streaming.restore(folder.resolve("free.save"));
        assertThat(streaming.locate(rock).key()).isEqualTo("-1:0");
        streaming.restore(folder.resolve("tied.save"));
        assertThat(streaming.locate(rock).key()).isEqualTo("0:0");
        assertThat(streaming.config().gridOrigin()).isEqualTo(new Config.GridOrigin(10, 0));
    }

    @Test
    void aPatchThatMovesTheSeamMovesNothingElse() {
        List<EntityRecord> content = List.of(Rig.rock("cart", -3.3, 0), Rig.rock("chest", -5.7, 0));
        bakeReleases(new Settings().wrap(1024, 0), -20, content);
        streaming.open(folder.resolve("1.world"));
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.find("cart").setPosition(50, 0, 0);
        rig.entities.find("chest").setAttribute("open", true);
        streaming.save(folder.resolve("slot"));

        try (Rig later = new Rig()) {
            PatchReport report = restoreOverThePatch(later);
            assertThat(report.conflicts()).isEmpty();
            assertThat(later.entities.find("cart").position().x).isEqualTo(50);
            assertThat(later.entities.find("chest").position().x).isCloseTo(-5.7, Offset.offset(1e-9));
            assertThat(later.entities.find("chest").attribute("open")).isEqualTo(true);
        }
    }

    /** The stone of 0:0 is changed. A shift by whole cells gives its square another key, and any other leaves no such square. */
    @ParameterizedTest
    @CsvSource({"64, 0", "10, 1"})
    void aChangedGeneratedCellOutlastsAPatchOnlyIfItsSquareDoes(double origin, int dropped) {
        bakeReleases(new Settings(), origin, List.of(Rig.rock("rock", 5, 5)));
        streaming.open(folder.resolve("1.world"));
        plantACornerstoneInEachCell(streaming);
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.find("0:0").setAttribute("mossy", true);
        streaming.setProxy("3:0", List.of(Rig.rock("tower", 200, 0)));
        streaming.save(folder.resolve("slot"));

        try (Rig later = new Rig()) {
            plantACornerstoneInEachCell(later.streaming);
            assertThat(restoreOverThePatch(later).dropped()).hasSize(dropped);
            List<Entity> stones = later.entities.findAll("*:*");
            assertThat(stones)
                    .extracting(stone -> later.streaming.cellAt(stone.position()))
                    .doesNotHaveDuplicates()
                    .contains("-1:0", "0:0");
            assertThat(stones)
                    .filteredOn(stone -> stone.attribute("mossy") != null)
                    .hasSize(1 - dropped);
            assertThat(later.messages()).anyMatch(message -> message.contains("that layer now has other cells"));
        }
    }

    private void bakeReleases(Settings settings, double secondOrigin, List<EntityRecord> content) {
        for (int release = 1; release <= 2; release++) {
            try (Rig studio = new Rig()) {
                studio.streaming.configure(settings.gridOrigin(release == 1 ? 0 : secondOrigin, 0));
                studio.streaming.add(content);
                studio.streaming.bake(
                        folder.resolve(release + ".world"),
                        release == 1 ? new BakeOptions() : new BakeOptions().previous(folder.resolve("1.world")));
            }
        }
    }

    private PatchReport restoreOverThePatch(Rig later) {
        later.streaming.open(folder.resolve("2.world"));
        PatchReport report =
                later.streaming.restoreWithReport(folder.resolve("slot")).report();
        later.visit(later.source(0, 0), 0, 0);
        return report;
    }

    private static void plantACornerstoneInEachCell(Streaming streaming) {
        streaming.generate(
                "stones",
                cell -> List.of(EntityRecord.named(cell.key()).at(cell.minX(), 0, cell.minZ())),
                new GeneratorOptions());
    }
}
