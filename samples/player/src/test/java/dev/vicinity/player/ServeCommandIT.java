package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code serve}, {@code shards} and {@code run --connect} where there is no database or server. */
class ServeCommandIT {
    @TempDir
    Path folder;

    private String closedPort;

    @BeforeEach
    void prepare() throws IOException {
        Files.writeString(folder.resolve("level.lua"), "print(engine.side)");
        try (ServerSocket socket = listen()) {
            closedPort = Integer.toString(socket.getLocalPort());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            serve                                              | Missing required parameter: 'SCRIPT'
            serve level.lua --port 65536                       | --port: expected a number from 0 to 65535
            serve level.lua --checkpoint 0                     | --checkpoint: expected
            serve level.lua --tick-rate NaN                    | --tick-rate: expected a number from 1 to 200
            serve level.lua --max-players 0                    | --max-players: expected
            serve level.lua --side client                      | a server's --side is server
            serve level.lua --cert a.pem                       | --cert and --key go together
            serve level.lua --cert a.pem --key b.pem           | a.pem
            serve level.lua --shards 0:0                       | go with --db
            serve level.lua --db URL                           | --db needs a --name
            serve level.lua --db URL --name=                   | a name must have 1 to 64 characters
            serve level.lua --db URL --name a --save a.save    | either --save or --db
            serve level.lua --db URL --name a --shards 0,0     | --shards: expected keys such as "0:0"
            serve level.lua --db URL --name a --bind 0.0.0.0   | needs a --public-host
            serve level.lua --db game --name a                 | postgresql://USER@HOST:PORT/DATABASE
            serve level.lua --db SECRET --name a               | put it in PGPASSWORD or in .pgpass
            serve level.lua --database=SECRET                  | Unknown option
            serve level.lua --database=URL?password=hunter2    | Unknown option
            serve SECRET                                       | there is no file or sample
            shards SECRET                                      | --db
            shards --db SECRET                                 | put it in PGPASSWORD or in .pgpass
            shards --db URL --to-save a.save                   | needs the level's SCRIPT
            shards --db URL --replace                          | --replace goes with
            shards level.lua --db URL --to-save a --from-save b | cannot go together
            shards level.lua --db URL --to-save level.lua      | only --replace writes over it
            shards level.lua --db URL --from-save a.save       | there is no file a.save
            run level.lua --connect 127.0.0.1:PORT             | --connect needs a --name
            run level.lua --connect 127.0.0.1:x --name a       | HOST:PORT
            run level.lua --token a                            | go with --connect
            """)
    void aWrongCommandLineIsRefusedBeforeTheLevelRuns(String line, String refusal) {
        Command.Result result = run(line);
        assertThat(result.err()).contains(refusal).doesNotContain("hunter2");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serve level.lua --port 0 --db URL --name a              | the database at postgresql://127.0.0.1:PORT/game: Connection refused
            shards --db URL                                         | the database at postgresql://127.0.0.1:PORT/game: Connection refused
            run level.lua --headless --connect 127.0.0.1:PORT --name a | cannot connect to 127.0.0.1:PORT
            serve level.lua --port 0 --save level.lua               | is not a Vicinity save
            """)
    void whatCannotBeUsedEndsTheRunWithItsName(String line, String reason) {
        Command.Result result = run(line);
        assertThat(result.err())
                .startsWith("vicinity: ")
                .contains(reason.replace("PORT", closedPort))
                .hasLineCount(1);
        assertThat(result.status()).isOne();
        assertThat(folder.resolve("level.lua")).hasContent("print(engine.side)");
    }

    @Test
    void aPortThatIsTakenEndsTheRunAndWritesNoSave() throws IOException {
        try (ServerSocket taken = listen()) {
            Command.Result result = run("serve level.lua --port " + taken.getLocalPort());
            assertThat(result.err()).contains("cannot listen on 127.0.0.1:" + taken.getLocalPort());
            assertThat(result.status()).isOne();
        }
        assertThat(folder).isDirectoryNotContaining("glob:**.save*");
    }

    @Test
    void aLevelThatQuitsIsKeptAndGivesItsStatus() throws IOException {
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                engine.onUpdate(function()
                  print(engine.side, streaming.stats().groups)
                  streaming.add({ { name = "stone" } })
                  engine.quit(3)
                end)""");
        assertThat(run("serve level.lua --port 0").out()).isEqualTo("server\t0\n");
        Command.Result again = run("serve level.lua --port 0");
        assertThat(again.out()).isEqualTo("server\t1\n");
        assertThat(again.status()).isEqualTo(3);
    }

    private Command.Result run(String line) {
        return Command.run(
                folder,
                line.replace("SECRET", "postgresql://ann:hunter2@127.0.0.1:PORT/game")
                        .replace("URL", "postgresql://127.0.0.1:PORT/game")
                        .replace("PORT", closedPort)
                        .split(" ", -1));
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
