package dev.vicinity.network.internal.netty;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One side's settings for TLS, from PEM files. */
public record Tls(SslContext context) {
    /** Earlier ones let a client ask for handshake after handshake. */
    private static final String VERSION = "TLSv1.3";

    public static Tls ofServer(Path certificate, Path key) {
        List<X509Certificate> chain = certificates(certificate);
        try {
            chain.get(0).checkValidity();
            return new Tls(SslContextBuilder.forServer(KeyFile.read(key, chain.get(0), certificate), chain)
                    .protocols(VERSION)
                    .build());
        } catch (CertificateException e) {
            throw new InputException("the certificate in " + certificate + " " + describeRefusal(e));
        } catch (SSLException e) {
            throw new InputException(certificate + " cannot be used for TLS: " + NettyConnection.describe(e));
        }
    }

    /**
     * With no file it trusts the system's authorities. A server that has the very certificate of the file may have any host's name,
     * and any other must have the name by which it is reached.
     */
    public static Tls ofClient(@Nullable Path trusted) {
        SslContextBuilder builder = SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
        if (trusted != null) {
            List<X509Certificate> all = certificates(trusted);
            builder.trustManager(new PinnedOrVerified(all));
        }
        try {
            return new Tls(builder.build());
        } catch (SSLException e) {
            throw new InputException("TLS cannot be set up: " + e.getMessage());
        }
    }

    /** What is wrong with a certificate, from the innermost cause of its refusal. */
    static String describeRefusal(Throwable cause) {
        if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
            return (cause instanceof CertificateExpiredException ? "has expired (" : "is not valid yet (")
                    + cause.getMessage() + ")";
        }
        return cause.getClass() == CertificateException.class
                ? "is for another host (" + cause.getMessage() + ")"
                : "is not trusted: give the client that certificate, or the one that signed it";
    }

    /** Refuses a file that cannot be read, in words. */
    static byte[] bytesOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new InputException(file + " does not exist");
        } catch (IOException e) {
            throw new InputException(file + " cannot be read: " + StoreException.explain(e));
        }
    }

    private static List<X509Certificate> certificates(Path file) {
        // A file may hold the key too.
        String text = new String(bytesOf(file), StandardCharsets.ISO_8859_1)
                .replaceAll("(?s)-----BEGIN ([A-Z ]*PRIVATE KEY)-----.*?-----END [A-Z ]*-----", "");
        try {
            InputStream in = new ByteArrayInputStream(text.getBytes(StandardCharsets.ISO_8859_1));
            List<X509Certificate> all = CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (all.isEmpty()) {
                throw new InputException(file + " holds no certificate in PEM");
            }
            return all;
        } catch (CertificateException e) {
            throw new InputException(file + " holds no certificate in PEM");
        }
    }
}
