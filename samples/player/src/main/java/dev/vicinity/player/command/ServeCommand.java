package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.network.Network;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Ticking;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code vicinity serve}. */
@CommandLine.Command(
        name = "serve",
        description = "Runs a Lua level as a server, for players to join.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
public final class ServeCommand extends Subcommand {
    /** A server has few frames and draws none, so each may land more than a game's. A level that sets its own keeps those. */
    private static final long BUDGET = 4096;

    private static final double BUDGET_SHARE_OF_A_TICK = 0.2;

    @CommandLine.Mixin
    private LevelArguments level = new LevelArguments();

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on (7420). 0 is any that is free.")
    private @Nullable Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on (127.0.0.1, which only this machine reaches).")
    private String bind = "127.0.0.1";

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Where it keeps the world (SCRIPT.server.save, in the project).")
    private @Nullable Path save;

    @Option(names = "--checkpoint", paramLabel = "S", description = "Seconds between checkpoints (5).")
    private @Nullable Double checkpoint;

    @Option(names = "--tick-rate", paramLabel = "N", description = "Frames a second (20).")
    private double tickRate = 20;

    @Option(names = "--max-players", paramLabel = "N", description = "How many may have joined at once (256).")
    private @Nullable Integer maxPlayers;

    @Option(names = "--cert", paramLabel = "FILE", description = "Speak TLS, with this chain of certificates in PEM.")
    private @Nullable Path certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "Its key, as PKCS#8 in PEM.")
    private @Nullable Path key;

    @Option(names = "--db", paramLabel = "URL", description = "Share the world through PostgreSQL, in place of a save.")
    private @Nullable String database;

    @Option(names = "--name", paramLabel = "NAME", description = "With --db: this server's name, which no other has.")
    private @Nullable String name;

    @Option(
            names = "--shards",
            paramLabel = "X:Z",
            split = ",",
            description = "With --db: the shards that it has whenever it runs.")
    private List<String> shards = new ArrayList<>();

    @Option(
            names = "--public-host",
            paramLabel = "HOST",
            description = "With --db: the host to which other servers send players (that of --bind).")
    private @Nullable String publicHost;

    @Option(names = "--no-tuning", description = "Ignore the level's tuning file.")
    private boolean noTuning;

    public ServeCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        Launch alone = level.launch(!noTuning, console);
        ServerOptions options = options(alone);
        Launch launch = alone.as(Side.SERVER, world -> {
            Network.of(world).serve(options);
            world.streaming()
                    .configure(new Settings().budget(BUDGET).budgetMs(1000 * BUDGET_SHARE_OF_A_TICK / tickRate));
        });
        Playthrough play = launch.start();
        try (Ticking ticking = new Ticking();
                play) {
            play.onScriptThread(() -> serve(play, ticking));
        }
        return play.status();
    }

    private void serve(Playthrough play, Ticking ticking) {
        if (play.hasQuit()) {
            return;
        }
        Network network = Network.of(play.world);
        network.start();
        console.say("info: listening on " + (bind.contains(":") ? "[" + bind + "]" : bind) + ":" + network.port()
                + (certificate == null ? "" : ", with TLS"));
        ticking.run(play, tickRate);
        if (database != null && network.failure() == null && network.stats().suspended()) {
            console.say("info: waiting up to a minute for the database, to store the last changes");
        }
        network.stop();
        console.say(network.failure() == null ? "info: stopped, with nothing lost" : "vicinity: " + network.failure());
    }

    private ServerOptions options(Launch launch) {
        require((certificate == null) == (key == null), "--cert and --key go together");
        require(database == null || save == null, "a server keeps its world in either --save or --db");
        require(database == null || name != null, "--db needs a --name");
        require(
                database != null || (name == null && shards.isEmpty() && publicHost == null),
                "--name, --shards and --public-host go with --db");
        require(
                database == null
                        || publicHost != null
                        || !List.of("0.0.0.0", "::").contains(bind),
                "with --db, --bind " + bind + " needs a --public-host, to which the other servers can send players");
        require(!level.isSide(Side.CLIENT), "a server's --side is server");
        ServerOptions options = new ServerOptions().bind(bind);
        set("--port", port, options::port);
        set("--checkpoint", checkpoint, options::checkpoint);
        set("--tick-rate", tickRate, options::tickRate);
        set("--max-players", maxPlayers, options::maxPlayers);
        set("--shards", shards, options::shards);
        set("--public-host", publicHost, options::publicHost);
        set("--cert and --key", certificate, file -> options.tls(file, requireNonNull(key)));
        set("--db and --name", database, url -> options.database(url, requireNonNull(name)));
        if (database == null) {
            options.save(save == null ? level.usualSave(launch) : save);
        }
        return options;
    }

    /** A refusal names the option, in place of the method of {@link ServerOptions}. */
    private <T> void set(String option, @Nullable T value, Consumer<T> setter) {
        try {
            Optional.ofNullable(value).ifPresent(setter);
        } catch (InputException e) {
            require(false, option + ": " + String.valueOf(e.getMessage()).replaceFirst("^\\w+: ", ""));
        }
    }
}
