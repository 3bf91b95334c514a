package dev.vicinity.player.level;

import dev.vicinity.network.ClientOptions;
import dev.vicinity.network.Network;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The part of a command line that makes a run a server's client. */
public final class Joining {
    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT",
            description = "Join a server, and run by the clock until the level quits.")
    private @Nullable String address;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The player's name, under which the server keeps the avatar.")
    private @Nullable String name;

    @Option(names = "--token", paramLabel = "TEXT", description = "What the server's onJoin finds in peer.token.")
    private @Nullable String token;

    @Option(names = "--tls", description = "Speak TLS, and trust the system's authorities.")
    private boolean tls;

    @Option(
            names = "--cert",
            paramLabel = "FILE",
            description = "Speak TLS, and trust the certificates in this PEM file.")
    private @Nullable Path certificates;

    public boolean isAsked() {
        return address != null;
    }

    /** {@code refuse} throws. */
    public Launch apply(Launch launch, Consumer<String> refuse) {
        if (address == null || name == null) {
            if (address != null) {
                refuse.accept("--connect needs a --name");
            } else if (name != null || token != null || tls || certificates != null) {
                refuse.accept("--name, --token, --tls and --cert go with --connect");
            }
            return launch;
        }
        try {
            ClientOptions options = new ClientOptions(address, name).token(Objects.requireNonNullElse(token, ""));
            if (tls || certificates != null) {
                options.tls(certificates);
            }
            return launch.as(Side.CLIENT, world -> Network.of(world).join(options));
        } catch (InputException e) {
            refuse.accept("--connect: " + e.getMessage());
            return launch;
        }
    }

    /** Once the script's top level has run. */
    public void start(Playthrough play) {
        if (isAsked() && !play.hasQuit()) {
            Network.of(play.world).start();
        }
    }

    /** Leaves the server, and says why the run has ended if that was the connection. */
    public void finish(Playthrough play, Console console) {
        // A window's thread may have run the last frame.
        play.world.takeOver();
        Network network = Network.of(play.world);
        network.stop();
        Optional.ofNullable(network.failure()).ifPresent(reason -> console.say("vicinity: " + reason));
    }
}
