package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bake keeps a far field where it can, and otherwise says what it loses. */
class BakedFarFieldTest {
    private static final String HUT = "hut.glb";

    @TempDir
    Path folder;

    private static ProxyOptions merged(int levels) {
        return new ProxyOptions().granularity(ProxyOptions.Granularity.MERGED).levels(levels);
    }

    /** One in each of four cells. */
    private static List<EntityRecord> huts(boolean onGround) {
        return IntStream.range(0, 4)
                .mapToObj(i -> EntityRecord.named("hut").at(32 + 64 * i, 4, 32).withModel(HUT))
                .map(hut -> onGround ? hut.onGround() : hut)
                .toList();
    }

    private static void giveArt(Rig rig) {
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                Geometry hut = new Geometry("hut", new Box(4, 4, 4));
                hut.setMaterial(new Material(Rig.ASSETS, Materials.UNSHADED));
                return name.equals(HUT) ? hut : null;
            }
        });
    }

    /** Returns the warnings. */
    private List<String> bake(String name, Consumer<Rig> fill) {
        try (Rig rig = new Rig()) {
            fill.accept(rig);
            rig.streaming.bake(folder.resolve(name));
            return rig.messages();
        }
    }

    private void bakeWhole(String name, boolean onGround) {
        assertThat(bake(name, rig -> {
                    giveArt(rig);
                    rig.world.kernel.ground.setPort(new LateGround(new Random(1)));
                    rig.streaming.add(huts(onGround));
                    rig.streaming.deriveProxies(merged(2));
                }))
                .isEmpty();
        assertThat(stored(name)).hasSize(6).doesNotContain("[]");
    }

    /** The proxies of the four cells, and of the two blocks. */
    private List<String> stored(String name) {
        try (ContentFile file = new ContentFile(folder.resolve(name), FileKind.WORLD)) {
            return IntStream.range(0, 6)
                    .mapToObj(i -> Arrays.toString(file.proxy(i / 4, new CellKey(i % 4, 0))))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOpenWorldKeepsItsFarFieldWithoutItsArtOrItsTerrain(boolean onGround) {
        bakeWhole("first.world", onGround);

        List<String> warnings = bake("again.world", rig -> rig.streaming.open(folder.resolve("first.world")));

        assertThat(stored("again.world")).isEqualTo(stored("first.world"));
        assertThat(warnings).noneMatch(line -> line.contains("far field"));
    }

    @Test
    void onlyWhatHasChangedWithoutTerrainIsLostAndThatIsSaid() {
        bakeWhole("first.world", true);

        List<String> warnings = bake("again.world", rig -> {
            giveArt(rig);
            rig.streaming.open(folder.resolve("first.world"));
            rig.visit(rig.source(-100, 0), -100, 0);
            rig.entities.find("hut").destroy();
            rig.streaming.add(huts(true).subList(0, 1));
        });

        List<String> expected = new ArrayList<>(stored("first.world"));
        expected.set(0, "[]");
        expected.set(4, "[]");
        assertThat(stored("again.world")).isEqualTo(expected);
        assertThat(warnings).singleElement().asString().contains("far field", "\"default\"", " 1 ", "no terrain");
    }

    @Test
    void anExportThatIsBakedWithoutTerrainSaysSo() throws IOException {
        bakeWhole("first.world", true);
        try (WorldFile file = new WorldFile(folder.resolve("first.world"))) {
            file.export(folder.resolve("export"));
        }

        try (Rig rig = new Rig()) {
            new Bakery(rig.world, folder.resolve("again.world"))
                    .addJson(folder.resolve("export"))
                    .bake();
            assertThat(rig.messages()).singleElement().asString().contains("far field", " 4 ", "no terrain");
        }
    }

    @Test
    void aPlaceholderIsNeverStoredAndTheGameMergesTheRealModel() {
        List<String> warnings = bake("bare.world", rig -> {
            rig.streaming.add(huts(false));
            rig.streaming.deriveProxies(merged(2));
        });

        assertThat(stored("bare.world")).containsOnly("[]");
        assertThat(warnings).last().asString().contains("far field", HUT, "Bake again");
        try (Rig rig = new Rig()) {
            giveArt(rig);
            rig.streaming.open(folder.resolve("bare.world"));
            rig.visit(rig.source(-1000, 0), -1000, 0);
            assertThat(Drawn.geometries(rig.world))
                    .hasSize(2)
                    .allSatisfy(block -> assertThat(block.getTriangleCount()).isEqualTo(24));
        }
    }

    @Test
    void aBakeOverAWorldWithMoreOfAFarFieldSaysSo() {
        bakeWhole("game.world", false);
        Consumer<Rig> content = rig -> {
            giveArt(rig);
            rig.streaming.add(huts(false));
        };

        assertThat(bake("game.world", content.andThen(rig -> rig.streaming.deriveProxies(new ProxyOptions()))))
                .singleElement()
                .asString()
                .contains("far field", "game.world", "now has boxes", "--proxies merged --levels 2");
        assertThat(bake("game.world", content)).singleElement().asString().contains("now has none");
        assertThat(bake("game.world", content)).isEmpty();
    }

    @Test
    void derivingFewerLevelsThanAnInputHadSaysSo() {
        bakeWhole("first.world", false);

        List<String> warnings = bake("again.world", rig -> {
            giveArt(rig);
            rig.streaming.open(folder.resolve("first.world"));
            rig.streaming.deriveProxies(merged(1));
        });

        assertThat(warnings).singleElement().asString().contains("had 2 levels", "now has 1 level");
    }

    @Test
    void aBakeSaysHowFarEachPassHasCome() {
        List<String> lines = new ArrayList<>();
        try (Rig rig = new Rig()) {
            giveArt(rig);
            Bakery bakery = new Bakery(rig.world, folder.resolve("game.world")).onReport(Duration.ZERO, lines::add);
            rig.streaming.add(huts(false));
            rig.streaming.deriveProxies(merged(2));
            bakery.bake();
        }

        assertThat(lines)
                .containsSubsequence(
                        "deriving proxies: 1 of 4 cells",
                        "deriving proxies: 4 of 4 cells",
                        "merging level 1: 2 of 2 cells",
                        "writing the layer \"default\": 4 of 4 cells",
                        "writing level 1 of the layer \"default\": 2 of 2 cells");
    }
}
