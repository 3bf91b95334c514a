package dev.vicinity;

import static dev.vicinity.Fuzz.JAVAS_INSIDES;
import static dev.vicinity.Fuzz.play;
import static dev.vicinity.Fuzz.spoil;
import static dev.vicinity.Fuzz.spoilJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Factory;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spoilt files are read, or refused in words, and soon. {@code -Dfuzz.rounds=5000} looks harder. */
@Tag("slow")
class FuzzedInputTest {
    private static final Path FIXTURES = Path.of("src/test/resources");
    private static final String RECORDS = """
            [{"name": "Door", "position": [300, 0, 12], "rotation": {"y": 90}, "scale": 2, "layer": "town", "onGround": true,
              "components": {"Model": {"model": "@builtin::meshes.rock", "color": {"r": 1, "g": 0, "b": 0}}, "Lock": {"code": 7}},
              "children": [{"$transform": [0, 0, 0, 0, 0, 0, 1, 1, 1, 1], "id": 35184372088840}]},
             {"attributes": {"opens": {"ref": "Door"}, "list": [1, "a"], "odd": {"$pairs": [[5, true]]}}}]""";

    @TempDir
    private Path folder;

    private void bakeAndVerify(Rig rig, Path input) throws IOException {
        new Bakery(rig.world, folder.resolve("x.world")).addJson(input).bake();
        try (WorldFile world = new WorldFile(folder.resolve("x.world"))) {
            assertThat(world.verify().faults()).isEmpty();
        }
    }

    private Path copy(String fixture) throws IOException {
        try (Stream<Path> files = Files.walk(FIXTURES.resolve(fixture))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(FIXTURES.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return folder.resolve(fixture);
    }

    @Test
    void records() throws Throwable {
        Path file = folder.resolve("records.json");
        play(random -> Files.write(file, spoilJson(RECORDS.getBytes(UTF_8), random)), rig -> bakeAndVerify(rig, file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"export-v2", "export-v2-captured"})
    void exports(String export) throws Throwable {
        play(
                random -> {
                    try (Stream<Path> all = Files.walk(copy(export))) {
                        List<Path> files =
                                all.filter(Files::isRegularFile).sorted().toList();
                        Path file = files.get(random.nextInt(files.size()));
                        Files.write(file, spoilJson(Files.readAllBytes(file), random));
                    }
                },
                rig -> bakeAndVerify(rig, folder.resolve(export)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"formats/v1.tuning.json", "formats/v1.route.json"})
    void tuningsAndRoutes(String fixture) throws Throwable {
        Path file = folder.resolve(fixture);
        play(random -> Files.write(file, spoilJson(Files.readAllBytes(copy(fixture)), random)), rig -> {
            if (fixture.contains("route")) {
                Route.read(file).write(file);
                Route.read(file);
            } else {
                rig.streaming.applyTuning(file);
            }
            rig.world.step(1);
        });
    }

    /** With checksums that fit, as in a file that somebody has made on purpose. */
    @ParameterizedTest
    @ValueSource(strings = {"formats/v2.world", "formats/v2.save"})
    void theBlocksOfWorldsAndSaves(String fixture) throws Throwable {
        Path world = copy(fixture.replace(".save", ".world"));
        List<String> tables = fixture.contains("v2")
                ? List.of("extras", "extras", "pages", "cells")
                : List.of("sections", "pages", "cells", "cells");
        play(random -> spoilABlock(copy(fixture), tables.get(random.nextInt(tables.size())), random), rig -> {
            if (fixture.endsWith("world")) {
                try (WorldFile file = new WorldFile(world)) {
                    assertThat(file.verify().faults()).noneMatch(fault -> fault.matches(JAVAS_INSIDES));
                }
            }
            rig.streaming.open(world);
            if (fixture.endsWith("save")) {
                rig.streaming.restore(folder.resolve(fixture));
            }
            rig.streaming.addSource(new Vector3d(), Radii.of(500));
            rig.streaming.flush();
        });
    }

    /** A cell of many rows, so that its columns have bits to spoil. All that is not refused must also bake again. */
    @Test
    void theColumnsOfACell() throws Throwable {
        Path good = folder.resolve("good.world");
        Path world = folder.resolve("spoilt.world");
        try (Rig rig = new Rig()) {
            rig.streaming.add(IntStream.range(0, 40)
                    .mapToObj(i -> Rig.rock("rock_" + i * i, i, Math.sqrt(i))
                            .scaled(1, 1 + i % 3, 1)
                            .withAttribute("ore " + i % 2, i % 5 == 0 ? Table.of("gold", i) : i)
                            .withChildren(i % 4 == 0 ? List.of(Rig.rock("moss", 0, 1)) : List.of()))
                    .toList());
            rig.streaming.bake(good);
        }
        play(
                random -> spoilABlock(Files.copy(good, world, StandardCopyOption.REPLACE_EXISTING), "cells", random),
                rig -> {
                    try (WorldFile file = new WorldFile(world)) {
                        assertThat(file.verify().faults()).noneMatch(fault -> fault.matches(JAVAS_INSIDES));
                    }
                    rig.streaming.open(world);
                    Plain.everything(rig.world);
                    rig.streaming.bake(folder.resolve("again.world"));
                });
    }

    @Test
    void theNotesOfASaveAndItsEntitiesOutsideGroups() throws Throwable {
        Path good = folder.resolve("good.save");
        Path save = folder.resolve("slot.save");
        try (Rig rig = new Rig()) {
            Entity player = startGame(rig);
            rig.entities.find("sword").setParent(player);
            rig.entities.find("chest").setReplicated(true);
            rig.entities.spawn("torch").setParent(player);
            rig.streaming.save(good, new SaveOptions().include(List.of(rig.entities.find("torch"))));
        }
        play(
                random -> spoilABlock(Files.copy(good, save, StandardCopyOption.REPLACE_EXISTING), "sections", random),
                rig -> {
                    startGame(rig);
                    rig.streaming.restore(save);
                    rig.streaming.flush();
                    rig.streaming.save(save);
                });
    }

    private static Entity startGame(Rig rig) {
        Entity player = rig.entities.spawn("Player");
        player.addComponent("StreamingSource", Table.EMPTY);
        rig.streaming.add(List.of(Rig.rock("chest", 5, 5).withChildren(List.of(Rig.rock("sword", 0, 1)))));
        rig.streaming.generate("grass", cell -> List.of(), new GeneratorOptions().seed(7));
        rig.streaming.flush();
        return player;
    }

    private static void spoilABlock(Path file, String table, Random random) throws SQLException, IOException {
        boolean isOld = FormatTest.versionOf(file) < 3;
        LZ4Factory lz4 = LZ4Factory.safeInstance();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF");
                Statement query = connection.createStatement();
                ResultSet row =
                        query.executeQuery("SELECT rowid, * FROM %s LIMIT 1 OFFSET %d %% (SELECT count(*) FROM %1$s)"
                                .formatted(table, random.nextInt(1000)));
                PreparedStatement update = connection.prepareStatement(
                        "UPDATE " + table + " SET size = ?, checksum = ?, data = ? WHERE rowid = " + row.getLong(1))) {
            byte[] stored = row.getBytes("data");
            boolean isPlain = !isOld && stored.length == row.getInt("size");
            byte[] content =
                    spoil(isPlain ? stored : lz4.safeDecompressor().decompress(stored, row.getInt("size")), random);
            byte[] data = isPlain ? content : lz4.fastCompressor().compress(content);
            CRC32C checksum = new CRC32C();
            checksum.update(table.equals("sections") ? row.getBytes("name") : new byte[0]);
            checksum.update(ByteBuffer.allocate(16 + data.length)
                    .putInt(row.getInt("layer"))
                    .putInt(row.getInt("x"))
                    .putInt(row.getInt("z"))
                    .putInt(content.length)
                    .put(data)
                    .flip());
            update.setInt(1, content.length);
            update.setLong(2, checksum.getValue());
            update.setBytes(3, data);
            update.executeUpdate();
        }
    }
}
