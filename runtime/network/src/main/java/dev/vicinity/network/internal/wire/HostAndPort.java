package dev.vicinity.network.internal.wire;

import dev.vicinity.record.InputException;
import java.net.URI;
import java.net.URISyntaxException;

/** Where a server listens. */
public record HostAndPort(String host, int port) {
    public static final int USUAL_PORT = 7420;

    /** Reads {@code HOST:PORT}, {@code [IPv6]:PORT}, or a host alone. */
    public static HostAndPort parse(String text) {
        try {
            URI uri = new URI("tcp://" + text).parseServerAuthority();
            if (uri.getHost() != null
                    && text.equals(uri.getRawAuthority())
                    && uri.getUserInfo() == null
                    && uri.getPort() != 0
                    && uri.getPort() <= 0xFFFF) {
                return new HostAndPort(
                        uri.getHost().replaceAll("[\\[\\]]", ""), uri.getPort() < 0 ? USUAL_PORT : uri.getPort());
            }
        } catch (URISyntaxException refusedBelow) {
            // The refusal says what would do.
        }
        throw InputException.expected("HOST:PORT, with a port from 1 to 65535", text);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
