package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The processes that play {@code crossings.lua}: a server for each of its shards, and two players. */
final class CrossingGame implements AutoCloseable {
    static final int SERVERS = 3;

    /** A check that may come to pass. */
    interface Check {
        void run() throws Exception;
    }

    /** One entity of a printed view. */
    record Runner(
            String name,
            long id,
            String x,
            int children,
            String partner,
            long sent,
            long answered,
            long sum,
            long heard) {
        static Runner parse(String text) {
            String[] f = text.split(",", -1);
            return new Runner(
                    f[0],
                    Long.parseLong(f[1]),
                    f[2],
                    Integer.parseInt(f[3]),
                    f[4],
                    Long.parseLong(f[5]),
                    Long.parseLong(f[6]),
                    Long.parseLong(f[7]),
                    Long.parseLong(f[8]));
        }
    }

    private static final List<String> PLAYERS = List.of("ann", "'drop");
    private static final int RUNNERS = 8 + 2 + PLAYERS.size();
    private static final long SECONDS_UNTIL_HUNG = 40;

    /** The roots, wherever they are. */
    private static final String ROOTS = """
            SELECT root FROM vicinity.groups WHERE NOT gone UNION ALL SELECT root FROM vicinity.trees
            UNION ALL SELECT entity FROM vicinity.mail WHERE members IS NOT NULL ORDER BY 1""";

    final Command[] servers = new Command[SERVERS];
    private final List<Command> players = new ArrayList<>();
    private final Path folder;
    private final String url;
    private Connection connection;
    private List<String> roots;

    CrossingGame(Path folder, String url) throws IOException {
        this.folder = folder;
        this.url = url;
        try (InputStream script = CrossingGame.class.getResourceAsStream("crossings.lua")) {
            Files.copy(script, folder.resolve("level.lua"));
        }
        assertThat(Command.run(folder, "run", "level.lua", "--headless", "--frames", "0", "--", "bake")
                        .status())
                .isZero();
    }

    /** Returns once the database has every runner, and the bell. */
    void start() throws Exception {
        for (int server = 0; server < SERVERS; server++) {
            startServer(server);
        }
        for (Command server : servers) {
            server.await("listening on");
        }
        for (String name : PLAYERS) {
            String address =
                    query("SELECT address FROM vicinity.servers ORDER BY name").get(players.size());
            players.add(
                    new Command(folder, null, "run", "level.lua", "--headless", "--connect", address, "--name", name));
        }
        await(() -> assertThat(query(ROOTS)).hasSize(RUNNERS + 1));
        roots = query(ROOTS);
    }

    void startServer(int server) throws IOException {
        servers[server] = new Command(
                folder,
                null,
                "serve",
                "level.lua",
                "--port",
                "0",
                "--db",
                url,
                "--name",
                "s" + server,
                "--shards",
                server + ":0",
                "--checkpoint",
                "1");
    }

    /** The run that has the shard which a server is started for; "0" if none has. */
    String ownerOfShard(int server) throws SQLException {
        return query("SELECT coalesce(owner, 0) FROM vicinity.shards WHERE z = 0 AND x = " + server)
                .get(0);
    }

    /** Waits until each server has its own shard, under a lease. */
    void awaitAllInPlace() throws Exception {
        await(() -> assertThat(query("SELECT name FROM vicinity.servers JOIN vicinity.shards ON owner = run"
                        + " WHERE z = 0 AND name = 's' || x AND renewed > now() - interval '1 s'"))
                .hasSize(SERVERS));
    }

    void assertEachIsStoredOnce() throws SQLException {
        assertThat(query(ROOTS)).isEqualTo(roots);
    }

    /** Has all stand still until every process agrees on a world in which nothing is lost or doubled. Returns that world. */
    List<Runner> audit() throws Exception {
        Files.createFile(folder.resolve("rest"));
        await(() -> {
            assertThat(query("SELECT id FROM vicinity.mail")).isEmpty();
            List<Runner> all = viewOf(servers);
            assertWhole(all);
            for (Command player : players) {
                assertThat(viewOf(player)).as("a player's view").isEqualTo(all);
            }
        });
        return viewOf(servers);
    }

    void goOn() throws IOException {
        Files.delete(folder.resolve("rest"));
    }

    /** Stops the servers cleanly, and has one server run a save of their world. */
    void assertOneSaveHas(List<Runner> world) throws Exception {
        players.forEach(Command::kill);
        players.clear();
        for (Command server : servers) {
            server.terminate();
            assertThat(server.finish().status()).as(server.err()).isZero();
        }
        assertEachIsStoredOnce();
        Command.Result conversion = Command.run(folder, "shards", "level.lua", "--db", url, "--to-save", "all.save");
        assertThat(conversion.status()).as(conversion.err()).isZero();
        Command alone = new Command(folder, null, "serve", "level.lua", "--port", "0", "--save", "all.save");
        servers[0] = alone;
        // Avatars do not stand with no player, and a restore gives trees new ids.
        await(() -> assertThat(viewOf(alone))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("id")
                .isEqualTo(world.stream()
                        .filter(runner -> !PLAYERS.contains(runner.name))
                        .toList()));
    }

    /** Fails at once if a process has ended or has logged an error. */
    void await(Check check) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_UNTIL_HUNG);
        while (true) {
            for (Command player : players) {
                assertThat(player.isAlive()).as(player.err()).isTrue();
            }
            for (Command process : all()) {
                assertThat(process.err()).doesNotContain("error:", "vicinity:");
            }
            try {
                check.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                Thread.sleep(50);
            }
        }
    }

    /** The first column. A statement that begins a transaction leaves it open. */
    List<String> query(String sql) throws SQLException {
        if (connection == null || !connection.isValid(0)) {
            connection = DriverManager.getConnection("jdbc:" + url.replace("vicinity@", "") + "?user=vicinity");
        }
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }

    /** Where the roots are stored, and what each process has logged and last printed. */
    String describe() throws IOException, SQLException {
        StringBuilder logs = new StringBuilder("\n" + query("""
                SELECT concat_ws(' ', root, encode(layer, 'escape'), shard_x) FROM vicinity.groups WHERE NOT gone
                UNION ALL SELECT concat_ws(' ', root, 'tree', shard_x) FROM vicinity.trees
                UNION ALL SELECT concat_ws(' ', entity, 'mail', shard_x) FROM vicinity.mail"""));
        for (Command process : all()) {
            String out = process.out();
            logs.append("\n-----\n")
                    .append(process.err())
                    .append(out.substring(out.lastIndexOf('\n', out.length() - 2) + 1));
        }
        return logs.toString();
    }

    @Override
    public void close() throws SQLException {
        all().forEach(Command::kill);
        if (connection != null) {
            connection.close();
        }
    }

    private List<Command> all() {
        return Stream.concat(Stream.of(servers), players.stream())
                .filter(process -> process != null)
                .toList();
    }

    private void assertWhole(List<Runner> all) {
        assertThat(all).extracting(Runner::name).hasSize(RUNNERS).doesNotHaveDuplicates();
        Map<String, Long> pings = new TreeMap<>();
        all.forEach(runner -> pings.merge(runner.partner, runner.sent, Long::sum));
        assertThat(all).allSatisfy(runner -> {
            assertThat(roots).contains("" + runner.id);
            assertThat(runner.children).isOne();
            assertThat(runner.sent).isPositive();
            assertThat(runner.answered).as("answers").isEqualTo(runner.sent);
            assertThat(runner.sum).as("the sum of the answers").isEqualTo(runner.sent * (runner.sent + 1) / 2);
            assertThat(runner.heard).as("pings heard").isEqualTo(pings.getOrDefault(runner.name, 0L));
        });
    }

    /** What some processes have last printed, together and by name. */
    private static List<Runner> viewOf(Command... processes) throws IOException {
        List<String> all = new ArrayList<>();
        for (Command process : processes) {
            String out = process.out();
            int end = out.lastIndexOf('\n');
            int start = out.lastIndexOf("view ", end);
            assertThat(start).as("a view").isNotNegative();
            all.addAll(List.of(out.substring(start + "view ".length(), out.indexOf('\n', start))
                    .split(" ", -1)));
        }
        return all.stream()
                .filter(text -> !text.isEmpty())
                .sorted()
                .map(Runner::parse)
                .toList();
    }
}
