package dev.vicinity.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.netty.NettyTransport;
import dev.vicinity.network.internal.netty.Tls;
import dev.vicinity.network.internal.postgres.DatabaseUrl;
import dev.vicinity.network.internal.postgres.Postgres;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a server listens, and where it keeps its world: in a save, or in a database that it shares with others. */
public final class ServerOptions {
    String bind = "127.0.0.1";
    int port = HostAndPort.USUAL_PORT;

    @Nullable
    String publicHost;

    @Nullable
    Path save;

    double checkpoint = 5;
    double tickRate = 20;
    int maxPlayers = 256;

    @Nullable
    Supplier<Transport> transport;

    @Nullable
    IntFunction<Database> database;

    String name = "";
    List<CellKey> shards = List.of();

    /** It listens on the loopback address, at port 7420. */
    public ServerOptions() {}

    /** The address of this machine to listen on. With "0.0.0.0" anyone who can reach the machine can reach the server. */
    public ServerOptions bind(String address) {
        bind = requireNonNull(address, "address");
        return this;
    }

    /** 0 is any that is free. */
    public ServerOptions port(int number) {
        if (number < 0 || number > 0xFFFF) {
            throw InputException.expected("a number from 0 to 65535", number).in("port");
        }
        port = number;
        return this;
    }

    /** The name or address by which other servers send players here, if that is not the one that it listens on. */
    public ServerOptions publicHost(String host) {
        publicHost = HostAndPort.parse(new HostAndPort(host, 1).toString()).host();
        return this;
    }

    /** The save of a server that is alone. It is restored at the start, if it is there. */
    public ServerOptions save(Path file) {
        save = requireNonNull(file, "file");
        return this;
    }

    /** Seconds between checkpoints, which is the most that a crash loses. 5 by default. */
    public ServerOptions checkpoint(double seconds) {
        checkpoint = Limits.positive(seconds, "checkpoint");
        return this;
    }

    /** How many frames the game runs in a second, which clients smooth motion by. 20 by default. */
    public ServerOptions tickRate(double perSecond) {
        if (!(perSecond >= 1 && perSecond <= 200)) {
            throw InputException.expected("a number from 1 to 200", perSecond).in("tickRate");
        }
        tickRate = perSecond;
        return this;
    }

    /** How many players may have joined at once. 256 by default. */
    public ServerOptions maxPlayers(int count) {
        maxPlayers = (int) Limits.count(count, "maxPlayers");
        return this;
    }

    /** Speaks TLS, by a chain of certificates and a PKCS#8 key, both in PEM. */
    public ServerOptions tls(Path certificate, Path key) {
        Tls tls = Tls.ofServer(certificate, key);
        transport = () -> new NettyTransport(tls);
        return this;
    }

    /** A transport of the game's own in place of TCP. The server closes it. */
    public ServerOptions transport(Transport own) {
        requireNonNull(own, "transport");
        transport = () -> own;
        return this;
    }

    /**
     * Shares the world through PostgreSQL, under a name that no other running server has. The password comes from {@code PGPASSWORD} or
     * {@code .pgpass}.
     */
    public ServerOptions database(String url, String serverName) {
        DatabaseUrl parsed = DatabaseUrl.parse(url);
        return database(patience -> new Postgres(parsed, patience), serverName);
    }

    /** The shards, as in {@code "1:0"}, that it has whenever it runs. With none, the servers share them out by where the players are. */
    public ServerOptions shards(List<String> keys) {
        try {
            shards = keys.stream().map(CellKey::parse).distinct().toList();
        } catch (InputException e) {
            throw InputException.expected("keys such as \"0:0\" or \"-1:2\"", String.join(",", keys))
                    .in("shards");
        }
        return this;
    }

    ServerOptions database(IntFunction<Database> connections, String serverName) {
        name = Protocol.checkName(serverName);
        database = connections;
        return this;
    }
}
