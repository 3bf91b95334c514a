package dev.vicinity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Factory;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spoilt files are read, or refused in words, and soon. {@code -Dfuzz.rounds=5000} looks harder. */
class FuzzedInputTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 80);
    private static final int FIRST = Integer.getInteger("fuzz.first", 0);
    private static final Duration UNTIL_HUNG = Duration.ofSeconds(30);
    private static final String JAVAS_INSIDES = "(?s).*(Exception|java\\.|out of bounds|not enough memory).*";
    private static final Path FIXTURES = Path.of("src/test/resources");
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[-+.\\w]+|\\[[^\\[\\]]*]|\\{[^{}]*}|\\S");
    private static final List<String> ODD_VALUES = List.of(
            ("null true 0 -0 -1 0.5 1e-320 1e9 1e15 1e308 -1e308 1e999 2147483648 35184372088832 [] {} [[]] [null] \"\" "
                            + "\"\\u0000\" \"\\ud800\" \"@merged\" \"@spatial\" \"$pairs\" \"ref\" {\"ref\":0} {\"$pairs\":[[{},1]]} , "
                            + "[".repeat(5000))
                    .split(" ", -1));
    private static final String RECORDS = """
            [{"name": "Door", "position": [300, 0, 12], "rotation": {"y": 90}, "scale": 2, "layer": "town", "onGround": true,
              "components": {"Model": {"model": "@builtin::meshes.rock", "color": {"r": 1, "g": 0, "b": 0}}, "Lock": {"code": 7}},
              "children": [{"$transform": [0, 0, 0, 0, 0, 0, 1, 1, 1, 1], "id": 35184372088840}]},
             {"attributes": {"opens": {"ref": "Door"}, "list": [1, "a"], "odd": {"$pairs": [[5, true]]}}}]""";

    @TempDir
    private Path folder;

    private static byte[] spoil(byte[] bytes, Random random) {
        byte[] spoilt = Arrays.copyOf(bytes, random.nextInt(8) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
        int at = random.nextInt(spoilt.length);
        if (random.nextInt(4) == 0) {
            // A long varint, or a NaN.
            Arrays.fill(spoilt, at, Math.min(spoilt.length, at + 2 + random.nextInt(7)), (byte) 0xFF);
        } else {
            spoilt[at] = (byte) random.nextInt(random.nextBoolean() ? 10 : 256);
        }
        return spoilt;
    }

    private static byte[] spoilJson(byte[] bytes, Random random) {
        if (random.nextInt(6) == 0) {
            return spoil(bytes, random);
        }
        String text = new String(bytes, UTF_8);
        Matcher token = TOKEN.matcher(text);
        List<String> tokens = token.results().map(MatchResult::group).toList();
        int from = random.nextInt(text.length());
        do {
            from = token.find(from) ? token.end() : 0;
        } while (from == 0 || token.group().matches("[:,\\]}\"]"));
        List<String> choices = random.nextInt(4) == 0 ? tokens : ODD_VALUES;
        return (text.substring(0, token.start())
                        + choices.get(random.nextInt(choices.size()))
                        + text.substring(token.end()))
                .getBytes(UTF_8);
    }

    /** Checks that some rounds were refused and some were not. */
    private static void play(ThrowingConsumer<Random> spoil, ThrowingConsumer<Rig> read) throws Throwable {
        int refused = 0;
        for (int seed = FIRST; seed < FIRST + ROUNDS; seed++) {
            spoil.accept(new Random(new SplittableRandom(seed).nextLong()));
            List<String> words = new ArrayList<>();
            Throwable thrown = assertTimeoutPreemptively(
                    UNTIL_HUNG,
                    () -> {
                        try (Rig rig = new Rig()) {
                            read.accept(rig);
                            words.addAll(rig.messages());
                            return null;
                        } catch (Throwable any) {
                            words.add(String.valueOf(any.getMessage()));
                            return any;
                        }
                    },
                    "seed " + seed);
            refused += thrown == null ? 0 : 1;
            boolean inWords = thrown == null || thrown instanceof InputException || thrown instanceof StoreException;
            if (!inWords || words.toString().matches(JAVAS_INSIDES)) {
                throw new AssertionError("seed " + seed + ": " + words, thrown);
            }
        }
        assertThat(refused).isBetween(1, ROUNDS - 1);
    }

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

    @Test
    void exports() throws Throwable {
        play(
                random -> {
                    try (Stream<Path> all = Files.walk(copy("export-v2"))) {
                        List<Path> files =
                                all.filter(Files::isRegularFile).sorted().toList();
                        Path file = files.get(random.nextInt(files.size()));
                        Files.write(file, spoilJson(Files.readAllBytes(file), random));
                    }
                },
                rig -> bakeAndVerify(rig, folder.resolve("export-v2")));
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
        Path world = copy("formats/v2.world");
        List<String> tables = List.of("extras", "extras", "pages", "cells");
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
                random -> spoilABlock(Files.copy(good, save, StandardCopyOption.REPLACE_EXISTING), "extras", random),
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

    private static void spoilABlock(Path file, String table, Random random) throws SQLException {
        LZ4Factory lz4 = LZ4Factory.safeInstance();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF");
                Statement query = connection.createStatement();
                ResultSet row =
                        query.executeQuery("SELECT rowid, * FROM %s LIMIT 1 OFFSET %d %% (SELECT count(*) FROM %1$s)"
                                .formatted(table, random.nextInt(1000)));
                PreparedStatement update = connection.prepareStatement(
                        "UPDATE " + table + " SET size = ?, checksum = ?, data = ? WHERE rowid = " + row.getLong(1))) {
            byte[] content = spoil(lz4.safeDecompressor().decompress(row.getBytes("data"), row.getInt("size")), random);
            byte[] data = lz4.fastCompressor().compress(content);
            CRC32C checksum = new CRC32C();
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
