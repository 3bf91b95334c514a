package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real server keeps when it is killed, and when it is told to end. */
class ServerEndsIT {
    /** Each tick adds a post to the store on disk, and counts it on a standing entity. */
    private static final String LEVEL = Command.STREAMING + """
            streaming.add({ { name = "tally", key = "tally", attributes = { posts = 0 } } })
            streaming.addSource({ position = { x = 0, y = 0, z = 0 } })
            local ticks = 0
            engine.onUpdate(function()
              local tally = entity.byKey("tally")
              if not tally.exists then return end
              local posts = tally.attribute.get("posts")
              assert(streaming.stats().entitiesTotal == posts + 1)
              if ticks == 0 then print("found " .. posts) end
              streaming.add({ { position = { x = 1000 + 10 * posts } } }, { store = "vfs" })
              tally.attribute.set("posts", posts + 1)
              print("made " .. posts + 1)
              ticks = ticks + 1
              if ticks == 40 then print("busy") end
            end)
            """;

    @TempDir
    Path folder;

    private final List<Command> servers = new ArrayList<>();

    @AfterEach
    void killAll() {
        servers.forEach(Command::kill);
    }

    @Test
    void aKillLosesAtMostTheLastMomentsAndASignalNothing() throws Exception {
        Files.writeString(folder.resolve("level.lua"), LEVEL);
        Command first = serve();
        first.await("busy");
        Result second = serve().finish();
        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).contains("is the save of a server that is running");
        first.kill();
        Result killed = first.finish();
        List<String> leftByTheKill = Stream.of(folder.toFile().list())
                .filter(name -> name.startsWith("sqlite-"))
                .toList();

        Command third = serve();
        third.await("busy");
        third.terminate();
        Result stopped = third.finish();
        assertThat(last("found", stopped)).isBetween(last("made", killed) - 20, last("made", killed));
        assertThat(stopped.status()).as(stopped.err()).isZero();
        assertThat(stopped.err()).endsWith("info: stopped, with nothing lost\n");

        Command fourth = serve();
        fourth.await("found");
        fourth.terminate();
        assertThat(last("found", fourth.finish())).isEqualTo(last("made", stopped));
        assertThat(folder.toFile().list())
                .filteredOn(name -> !name.endsWith(".txt") && !leftByTheKill.contains(name))
                .containsExactlyInAnyOrder("level.lua", "world.save");
    }

    private Command serve() throws IOException {
        Command server = new Command(
                folder, null, "serve", "level.lua", "--port", "0", "--save", "world.save", "--checkpoint", "0.05");
        servers.add(server);
        return server;
    }

    private static int last(String word, Result run) {
        return run.out()
                .lines()
                .filter(line -> line.matches(word + " \\d+"))
                .mapToInt(line -> Integer.parseInt(line.substring(word.length() + 1)))
                .max()
                .orElseThrow();
    }
}
