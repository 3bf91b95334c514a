package dev.vicinity.network.internal.netty;

import dev.vicinity.record.InputException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a server's key. Netty would take another certificate's, and every handshake would then fail. */
final class KeyFile {
    private static final Pattern PEM =
            Pattern.compile("-----BEGIN ([A-Z ]*)PRIVATE KEY-----(.*?)-----END", Pattern.DOTALL);
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private KeyFile() {}

    static PrivateKey read(Path file, X509Certificate certificate, Path certificateFile) {
        Matcher pem = PEM.matcher(new String(Tls.bytesOf(file), StandardCharsets.ISO_8859_1));
        if (!pem.find()) {
            throw new InputException(file + " holds no private key in PEM");
        } else if (!pem.group(1).isEmpty()) {
            throw new InputException(
                    file + " is not a PKCS#8 key with no password: \"openssl pkcs8 -topk8 -nocrypt\" makes it one");
        }
        String kind = certificate.getPublicKey().getAlgorithm();
        InputException wrong = new InputException(file + " is not the key of the certificate in " + certificateFile);
        try {
            PrivateKey key = KeyFactory.getInstance(kind)
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(2))));
            Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(kind, kind));
            signature.initSign(key);
            byte[] proof = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            if (signature.verify(proof)) {
                return key;
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            wrong.initCause(e);
        }
        throw wrong;
    }
}
