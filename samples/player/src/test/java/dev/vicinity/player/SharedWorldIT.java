package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.network.WithPostgres;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve --db} and {@code shards}, on a real database. */
@Tag("slow")
@ExtendWith(WithPostgres.class)
class SharedWorldIT {
    private static final String PLAYER = "Zoë'; drop table";

    @TempDir
    Path folder;

    private final List<Command> started = new ArrayList<>();
    private String url;

    @BeforeEach
    void bake(TemporaryPostgres postgres) throws IOException {
        url = postgres.newDatabase();
        Files.writeString(folder.resolve("level.lua"), resource("orchard.lua"));
        succeed("run", "level.lua", "1", "bake", "--headless", "--frames", "0");
    }

    @AfterEach
    void stopAll() {
        started.forEach(Command::kill);
    }

    @Test
    void aWorldGoesFromOneServerToADatabaseThroughAPatchAndBack() throws Exception {
        Command alone = serve("1");
        assertThat(play(alone, "1")).isEqualTo("at 0 has felled 0; apple pear plum; 0 stumps; 1 dog, 0 barks");
        stop(alone);

        assertThat(refusal("shards", "--db", url)).contains("has no world yet");
        succeed("shards", "level.lua", "1", "--db", url, "--from-save", "level.server.save");
        Command shared = serve("1", "--db", url, "--name", "'; drop", "--shards", "0:0,-1:0");
        assertThat(play(shared, "1")).isEqualTo("at 10 has felled 1; pear plum; 1 stumps; 1 dog, 1 barks");
        assertThat(succeed("shards", "--db", url).out())
                .containsPattern("^'; drop at 127.0.0.1:\\d+: [01] players?, longest tick")
                .contains("shard -1:0: '; drop, fence 1\n");
        assertThat(refusal("shards", "level.lua", "1", "--db", url, "--from-save", "level.server.save", "--replace"))
                .contains("stop them first");
        stop(shared);

        succeed("run", "level.lua", "2", "bake", "--headless", "--frames", "0");
        assertThat(refusal("serve", "level.lua", "2", "--port", "0", "--db", url, "--name", "a"))
                .contains(hashOf("1.world"), hashOf("2.world"), "--to-save on the old release");
        assertThat(refusal("shards", "level.lua", "2", "--db", url, "--to-save", "old.save"))
                .contains("the release that its servers ran");
        succeed("shards", "level.lua", "1", "--db", url, "--to-save", "old.save");
        assertThat(refusal("shards", "level.lua", "2", "--db", url, "--from-save", "old.save"))
                .contains("only --replace");
        succeed("shards", "level.lua", "2", "--db", url, "--from-save", "old.save", "--replace");
        Command patched = serve("2", "--db", url, "--name", "a");
        assertThat(play(patched, "2")).isEqualTo("at 20 has felled 2; plum quince; 2 stumps; 1 dog, 2 barks");
        stop(patched);

        succeed("shards", "level.lua", "2", "--db", url, "--to-save", "level.server.save", "--replace");
        assertThat(play(serve("2"), "2")).isEqualTo("at 30 has felled 3; quince; 3 stumps; 1 dog, 3 barks");
    }

    @Test
    void aKeyNamesItsEntityInAnyShard() throws Exception {
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                streaming.add({ { key = "far", position = { 9000, 0, 0 } }, { key = "theirs" } })
                engine.onUpdate(function()
                  if engine.args[1] ~= "asks" or not pcall(streaming.edit, entity.byKey("far"), function() end) then return end
                  print(entity.byKey("none"))
                  print(pcall(streaming.edit, entity.byKey("theirs"), function() end))
                  streaming.remove(entity.byKey("far").id)
                  print(entity.byKey("far"))
                  engine.quit(0)
                end)""");
        serve("waits", "--db", url, "--name", "owner", "--shards", "0:0");
        assertThat(succeed(
                                "serve",
                                "level.lua",
                                "asks",
                                "--port",
                                "0",
                                "--db",
                                url,
                                "--name",
                                "asker",
                                "--shards",
                                "8:0")
                        .out())
                .matches("nil\nfalse\t.*the server \"owner\" owns.*\nnil\n");
    }

    @Test
    void aServersOwnSourceFindsWhatTheLevelHasAdded() throws IOException {
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                streaming.add({ { name = "stone" } })
                streaming.addSource({ position = { 0, 0, 0 } })
                engine.onUpdate(function() if entity.find("stone") then engine.quit(0) end end)""");
        succeed("serve", "level.lua", "--port", "0", "--db", url, "--name", "a");
    }

    @Test
    void aDatabaseOfTheFirstVersionKeepsOpening() throws Exception {
        execute(resource("orchard-schema-1.sql"));
        assertThat(play(serve("1", "--db", url, "--name", "a"), "1"))
                .isEqualTo("at 10 has felled 1; pear plum; 1 stumps; 1 dog, 1 barks");
    }

    @Test
    void aServerThatWasPausedWhileTheWorldWasReplacedDoesNotGoOn() throws Exception {
        Command old = serve("1", "--db", url, "--name", "old");
        succeed("shards", "level.lua", "1", "--db", url, "--to-save", "all.save");
        old.signal("STOP");
        execute("UPDATE vicinity.servers SET renewed = renewed - interval '1 min'");
        succeed("shards", "level.lua", "1", "--db", url, "--from-save", "all.save", "--replace");
        old.signal("CONT");

        assertThat(old.finish().status()).isOne();
        assertThat(old.err()).contains("the database's world has been replaced").doesNotContain("nothing lost");
        assertThat(succeed("shards", "--db", url).out()).startsWith("no server is running");
    }

    @Test
    void aPasswordComesFromTheEnvironmentOrTheFileAndIsNeverPrinted(TemporaryPostgres postgres) throws Exception {
        postgres.administer("CREATE ROLE guarded LOGIN PASSWORD 'hunter2 right' IN ROLE vicinity");
        List<String> list = List.of("shards", "--db", url.replace("vicinity@", "guarded@"));

        assertThat(new Command(folder, Map.of(), list).finish().err()).contains("PGPASSWORD or .pgpass");
        assertThat(new Command(folder, Map.of("PGPASSWORD", "hunter2 wrong"), list)
                        .finish()
                        .err())
                .contains("password authentication failed for user \"guarded\"")
                .doesNotContain("hunter2");
        assertThat(new Command(folder, Map.of("PGPASSWORD", "hunter2 right"), list)
                        .finish()
                        .err())
                .contains("has no world yet")
                .doesNotContain("hunter2");
        Files.writeString(folder.resolve(".pgpass"), "hunter2 malformed\n127.0.0.1:*:*:guarded:hunter2 right\n");
        assertThat(new Command(folder, Map.of(), list).finish().err())
                .contains("has no world yet")
                .doesNotContain("hunter2");
        assertThat(postgres.log()).doesNotContain("hunter2");
    }

    private Command serve(String release, String... options) throws Exception {
        Command server = new Command(
                folder,
                Map.of(),
                Stream.concat(Stream.of("serve", "level.lua", release, "--port", "0"), Stream.of(options))
                        .toList());
        started.add(server);
        server.await("listening on");
        return server;
    }

    private static void stop(Command server) throws Exception {
        server.terminate();
        assertThat(server.finish().status()).as(server.err()).isZero();
        assertThat(server.err()).endsWith("stopped, with nothing lost\n").doesNotContain("warning");
    }

    /** Returns what the player has found. */
    private String play(Command server, String release) throws IOException {
        String address = first("127.0.0.1:\\d+", server.err());
        String out = succeed("run", "level.lua", release, "--headless", "--connect", address, "--name", PLAYER)
                .out();
        assertThat(out).startsWith(PLAYER);
        return out.substring(PLAYER.length()).strip();
    }

    private String hashOf(String world) {
        return first(
                "\\p{XDigit}{16,}",
                succeed("info", folder.resolve(world).toString()).out());
    }

    private Command.Result succeed(String... arguments) {
        Command.Result result = Command.run(folder, arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private String refusal(String... arguments) {
        Command.Result result = Command.run(folder, arguments);
        assertThat(result.status()).as(result.err()).isOne();
        return result.err();
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:" + url.replace("vicinity@", "") + "?user=vicinity");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String first(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(text))
                .group();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = SharedWorldIT.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
