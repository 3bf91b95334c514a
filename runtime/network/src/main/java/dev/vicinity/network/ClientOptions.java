package dev.vicinity.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.network.internal.netty.NettyTransport;
import dev.vicinity.network.internal.netty.Tls;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which server a client joins, and as whom. */
public final class ClientOptions {
    final HostAndPort server;
    final String name;
    String token = "";
    Supplier<Transport> transport = NettyTransport::new;

    /** {@code address} is {@code HOST:PORT}. The name has 1 to 64 characters. */
    public ClientOptions(String address, String name) {
        this.server = HostAndPort.parse(address);
        this.name = Protocol.checkName(name);
    }

    /** Text for the server's {@link Network#onJoin} to check. Without TLS anyone on the way can read it. */
    public ClientOptions token(String text) {
        if (text.length() > Protocol.TOKEN_CHARACTERS) {
            throw new InputException("may have at most " + Protocol.TOKEN_CHARACTERS + " characters").in("token");
        }
        token = text;
        return this;
    }

    /** Speaks TLS, and trusts the certificates in a PEM file: a server's own, or those that signed it. Null trusts the system's. */
    public ClientOptions tls(@Nullable Path trusted) {
        Tls tls = Tls.ofClient(trusted);
        transport = () -> new NettyTransport(tls);
        return this;
    }

    /** A transport of the game's own in place of TCP. It is closed with the world. */
    public ClientOptions transport(Transport own) {
        requireNonNull(own, "transport");
        transport = () -> own;
        return this;
    }
}
