package dev.vicinity.navigation;

import static dev.vicinity.navigation.Yard.box;
import static dev.vicinity.navigation.Yard.length;
import static dev.vicinity.navigation.Yard.wall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.BakeOptions;
import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.navigation.internal.search.LinkedTiles;
import dev.vicinity.navigation.internal.search.Nearest;
import dev.vicinity.navigation.internal.search.Pathfinder;
import dev.vicinity.navigation.internal.search.Spot;
import dev.vicinity.navigation.internal.search.Tile;
import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileCodec;
import dev.vicinity.navigation.internal.tile.TileGrid;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredTilesTest {
    @TempDir
    Path folder;

    @Test
    void aStoredTileIsTheTileThatWouldBeMade() {
        String hash = bake("with.world", new BakeOptions());
        assertThat(bake("without.world", new BakeOptions().navigation(false))).isEqualTo(hash);

        try (Yard with = open(folder.resolve("with.world"));
                Yard without = open(folder.resolve("without.world"))) {
            assertThat(counts(with)).containsExactly(0L, 1L);
            assertThat(counts(without)).containsExactly(1L, 0L);
            CellEvent.Square all = new CellEvent.Square(0, 0, 32, 32);
            assertThat(with.streaming.navigationMap(all)).isNotEmpty().isEqualTo(without.streaming.navigationMap(all));
            assertThat(with.isInTheWay()).isTrue();
        }
    }

    @Test
    void aBakedWallThatIsRootedFarOffCountsUntilItIsChanged() {
        Path file = folder.resolve("long.world");
        try (Yard yard = Yard.flat()) {
            yard.add(box(16, 2, -2990, 1, 4, 6024));
            yard.streaming.bake(file, new BakeOptions().navigation(false));
        }
        try (Yard yard = Yard.flat()) {
            yard.streaming.open(file);
            assertThat(yard.isInTheWay()).isTrue();
            yard.streaming.save(folder.resolve("with.save"));
            long firstBakedId = 1L << 45;
            assertThat(yard.streaming.remove(firstBakedId)).isTrue();
            assertThat(yard.isInTheWay()).isFalse();
            yard.streaming.save(folder.resolve("without.save"));
            yard.streaming.restore(folder.resolve("with.save"));
            assertThat(yard.isInTheWay()).isTrue();
            yard.streaming.restore(folder.resolve("without.save"));
            assertThat(yard.isInTheWay()).isFalse();
        }
    }

    @Test
    void aWallThatAStandingGroupHasJustGainedCountsOnceItIsBaked() {
        Path file = folder.resolve("gained.world");
        try (Yard yard = Yard.flat()) {
            var post = yard.add(EntityRecord.named("post"));
            yard.flush().spawn(wall()).setParent(post);
            assertThat(yard.isInTheWay()).isTrue();
            yard.streaming.bake(file, new BakeOptions().navigation(false));
        }
        try (Yard yard = Yard.flat()) {
            yard.streaming.open(file);
            assertThat(yard.isInTheWay()).isTrue();
        }
    }

    @Test
    void aStoredTileIsOnlyUsedWhileItFits() {
        bake("town.world", new BakeOptions());
        List<Consumer<Yard>> changes = List.of(
                yard -> yard.spawn(box(3, 0, 3, 1, 1, 1)),
                yard -> yard.streaming.clear("unseen"),
                yard -> yard.ground.terrain().setHeights((x, z) -> 0.01),
                yard -> yard.nav.configure(new NavSettings().height(2)));
        for (Consumer<Yard> change : changes) {
            try (Yard yard = open(folder.resolve("town.world"))) {
                change.accept(yard);
                assertThat(counts(yard)).containsExactly(1L, 0L);
            }
        }
    }

    @Test
    void theFileOfTheFirstReleaseWithTilesStillGivesThem() throws IOException {
        Path file = folder.resolve("tiles.world");
        try (InputStream kept = getClass().getResourceAsStream("tiles.world")) {
            Files.copy(kept, file);
        }
        try (Yard yard = open(file)) {
            assertThat(counts(yard)).containsExactly(0L, 1L);
            assertThat(length(yard.across())).isBetween(23.0, 25.0);
            assertThat(yard.nav.nearest(new Vector3d(8, 1, 27)).y).isCloseTo(1.1, within(0.05));
        }
    }

    @Test
    void aDamagedTileIsMadeAfresh() throws SQLException {
        bake("town.world", new BakeOptions());
        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("town.world"));
                Statement sql = file.createStatement()) {
            assertThat(sql.executeUpdate("UPDATE sections SET data = randomblob(40) WHERE name = 'navigation'"))
                    .isEqualTo(1);
        }
        try (Yard yard = open(folder.resolve("town.world"))) {
            assertThat(counts(yard)).containsExactly(1L, 0L);
            assertThat(yard.isInTheWay()).isTrue();
        }
    }

    @Test
    void spoiltBytesThatPassTheChecksumAreRefusedOrHarmless() {
        bake("town.world", new BakeOptions());
        CellKey key = new CellKey(0, 0);
        byte[] sound;
        try (ContentFile file = new ContentFile(folder.resolve("town.world"), FileKind.WORLD)) {
            sound = file.section(Section.NAVIGATION, 0, key);
        }
        long print = new ByteReader(sound, 0, sound.length).signed();
        TileGrid grid = TileGrid.of(AgentSize.USUAL, Torus.NONE);
        Random dice = new Random(1);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            byte[] spoilt = Arrays.copyOf(sound, round % 9 == 0 ? dice.nextInt(1, sound.length) : sound.length);
            spoilt[dice.nextInt(spoilt.length)] ^= (byte) (1 << dice.nextInt(8));
            List<Outline> polygons = TileCodec.decode(spoilt, print, grid.cells(), HeightGrid.level(0));
            if (polygons == null) {
                refused++;
                continue;
            }
            LinkedTiles tiles = new LinkedTiles(grid);
            tiles.add(new Tile(key, polygons, HeightGrid.level(0), List.of()));
            Spot start = Nearest.to(tiles, 6, 0, 16);
            assertThat(Pathfinder.find(tiles, start, 26, 0, 16, false).corners())
                    .allMatch(Vector3dc::isFinite);
        }
        assertThat(refused).isBetween(500, 1999);
    }

    private String bake(String name, BakeOptions options) {
        try (Yard yard = Yard.flat()) {
            yard.addUnseen(wall());
            yard.addUnseen(box(8, 1, 27, 8, 0.2, 3).rotated(new Quaterniond().rotateZ(0.25)));
            return yard.streaming.bake(folder.resolve(name), options).contentHash();
        }
    }

    private static Yard open(Path file) {
        Yard yard = Yard.flat();
        yard.streaming.open(file);
        // So that not even the manifest is read for the layer's own sake.
        yard.streaming.setLayer("unseen", new LayerSettings().zoom(new Zoom(1000.0, 2000.0)));
        return yard;
    }

    private static List<Long> counts(Yard yard) {
        NavStats stats = yard.flush().nav.stats();
        return List.of(stats.made(), stats.read());
    }
}
