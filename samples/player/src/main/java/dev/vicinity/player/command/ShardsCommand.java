package dev.vicinity.player.command;

import dev.vicinity.network.Network;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.network.SharedDatabase;
import dev.vicinity.network.shard.ServerInfo;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code vicinity shards}. */
@CommandLine.Command(
        name = "shards",
        description =
                "Prints the servers that share a database and their shards, or converts its content to a save and back.",
        sortOptions = false)
public final class ShardsCommand extends Subcommand {
    @Option(names = "--db", paramLabel = "URL", required = true, description = "The database.")
    private String url = "";

    @CommandLine.Mixin
    private LevelArguments level = new LevelArguments();

    @Option(
            names = "--to-save",
            paramLabel = "FILE",
            description = "Write its content as a server's save. It needs the level's SCRIPT.")
    private @Nullable Path toSave;

    @Option(
            names = "--from-save",
            paramLabel = "FILE",
            description = "Store a server's save, of this release of the level or an earlier one.")
    private @Nullable Path fromSave;

    @Option(names = "--replace", description = "Write over the save that is there, or the world that the database has.")
    private boolean replace;

    public ShardsCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        require(toSave == null || fromSave == null, "--to-save and --from-save cannot go together");
        Path file = toSave != null ? toSave : fromSave;
        require(file != null || !replace, "--replace goes with --to-save or --from-save");
        require(
                (file != null) == level.namesAScript(),
                "a conversion needs the level's SCRIPT, and --to-save or --from-save");
        require(
                toSave == null || replace || !Files.exists(toSave),
                toSave + " is there already, and only --replace writes over it");
        require(fromSave == null || Files.isRegularFile(fromSave), "--from-save: there is no file " + fromSave);
        try (SharedDatabase database = open()) {
            return file == null ? list(database) : convert(database, file);
        }
    }

    private SharedDatabase open() {
        try {
            return new SharedDatabase(url);
        } catch (InputException e) {
            require(false, "--db: " + e.getMessage());
            throw e;
        }
    }

    private int convert(SharedDatabase database, Path file) throws IOException, InterruptedException {
        Launch launch = level.launch(true, console)
                .as(Side.SERVER, world -> Network.of(world).serve(new ServerOptions().save(file)));
        try (Playthrough play = launch.start()) {
            if (play.hasQuit()) {
                console.say("vicinity: nothing was converted, since the level has quit");
                return 1;
            }
            play.onScriptThread(() -> {
                if (toSave != null) {
                    database.toSave(play.world, file);
                } else {
                    database.fromSave(play.world, file, replace);
                }
            });
            console.say("info: " + (toSave != null ? "wrote " : "stored ") + file);
            return play.status();
        }
    }

    private int list(SharedDatabase database) {
        List<ServerInfo> servers = database.servers();
        List<ShardInfo> shards = database.shards();
        if (servers.isEmpty()) {
            print("no server is running");
        }
        for (ServerInfo server : servers) {
            print(String.format(
                    Locale.ROOT,
                    "%s at %s: %s, longest tick %.1f ms%s",
                    server.name(),
                    server.address(),
                    count(server.players(), "player", "players"),
                    server.tickMs(),
                    server.alive() ? "" : ", not answering"));
        }
        shards.forEach(shard -> print("shard " + shard.key() + ": "
                + Objects.requireNonNullElse(shard.owner(), "no owner") + ", fence " + shard.fence()));
        return 0;
    }
}
