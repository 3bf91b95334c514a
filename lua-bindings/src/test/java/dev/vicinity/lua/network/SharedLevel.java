package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.network.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests share in which one script runs on a server and on its clients. */
abstract class SharedLevel {
    private static final String PRELUDE = """
            streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
            net = require("@builtin::systems.network")
            player, isServer, find, notes = entity.find("Player"), engine.side == "server", entity.find, {}
            function note(text) notes[#notes + 1] = tostring(text) end
            function count(glob) return #entity.findAll(glob) end
            function follow() return player.component.add("StreamingSource", { loadRadius = 120, unloadRadius = 180 }) end
            """;

    Session session;

    private Path folder;
    private String script = "";

    /** One process of the level. */
    final class Side {
        Session.Run run;
        private LuaLevel level;

        /** Runs a line, and returns its values with spaces between them. */
        String ask(String line) {
            return level.evaluate(line).replace('\t', ' ').replace("\"", "");
        }

        double number(String line) {
            return Double.parseDouble(ask(line));
        }

        /** Runs a line, and gives it the time to reach the others. */
        void does(String line) {
            ask(line);
            session.run(0.5);
        }

        /** What the script has noted since the last call. */
        String notes() {
            return ask("local all = table.concat(notes, ', ') notes = {} return all");
        }

        private void start(Session.Run in, String source) {
            run = in;
            run.world.entities().spawn("Player");
            level = new LuaLevel(run.world, new LevelOptions(folder));
            try {
                level.run(Files.writeString(folder.resolve("level.lua"), PRELUDE + source), Duration.ZERO);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary;
        session = new Session(folder);
    }

    @AfterEach
    void close() {
        session.close();
    }

    Side alone(String source) {
        Side side = new Side();
        side.start(session.alone(), source);
        return side;
    }

    /** Writes "level.world". */
    void bake(String source) {
        alone(source + "\nstreaming.bake('level.world')").run.close();
    }

    /** Later clients run the same script. */
    Side serve(String source) {
        script = source;
        Side side = new Side();
        session.serve(run -> side.start(run, source));
        return side;
    }

    Side restart(Side server) {
        server.run.close();
        return serve(script);
    }

    /** Runs until what is around it stands. */
    Side join(String name) {
        Side client = connect(name, "", script);
        assertThat(client.run.losses).isEmpty();
        session.run(0.5);
        return client;
    }

    /** Runs until it is ready, or has been refused. */
    Side connect(String name, String token, String source) {
        Side side = new Side();
        Session.Run client = session.connect(name, options -> options.token(token), run -> side.start(run, source));
        session.until(() -> client.isReady || !client.losses.isEmpty());
        return side;
    }
}
