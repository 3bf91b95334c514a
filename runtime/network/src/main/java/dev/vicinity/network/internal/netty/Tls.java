package dev.vicinity.network.internal.netty;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One side's settings for TLS, from PEM files. */
public record Tls(SslContext context) {
    public static Tls ofServer(Path certificate, Path key) {
        List<X509Certificate> chain = certificates(certificate);
        try (InputStream keyFile = Files.newInputStream(key);
                InputStream certificateFile = Files.newInputStream(certificate)) {
            return new Tls(SslContextBuilder.forServer(certificateFile, keyFile).build());
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(
                    key + " cannot be read as the key of " + chain.get(0).getSubjectX500Principal()
                            + ", in PKCS#8 PEM with no password: " + StoreException.explain(e));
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

    private static List<X509Certificate> certificates(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            List<X509Certificate> all = CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (all.isEmpty()) {
                throw new InputException(file + " holds no certificate");
            }
            return all;
        } catch (IOException | GeneralSecurityException e) {
            throw new InputException(file + " cannot be read as a certificate in PEM: " + StoreException.explain(e));
        }
    }
}
