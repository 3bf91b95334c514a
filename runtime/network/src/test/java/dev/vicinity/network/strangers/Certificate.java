package dev.vicinity.network.strangers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** A certificate and its key as PEM files. Java has no public way to make one, and keytool takes a second for each. */
@SuppressWarnings("ArrayRecordComponent") // None is compared.
record Certificate(Path file, Path key, byte[] subject, KeyPair keys) {
    private static final int SEQUENCE = 0x30;
    private static final byte[] ECDSA_WITH_SHA_256 = hex("300a06082a8648ce3d040302");
    private static final byte[] IS_AN_AUTHORITY = hex("300c0603551d13040530030101ff");

    /** For the address 127.0.0.{@code host}, until the start of a year. With no signer it signs itself. */
    static Certificate make(Path folder, String name, int host, int lastYear, Certificate signer)
            throws GeneralSecurityException, IOException {
        KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        byte[] subject = der(SEQUENCE, der(0x31, der(SEQUENCE, hex("0603550403"), der(0x0c, name.getBytes(US_ASCII)))));
        byte[] address = der(SEQUENCE, hex("0603551d11"), der(0x04, hex("300687047f0000"), new byte[] {(byte) host}));
        byte[] body = der(
                SEQUENCE,
                hex("a003020102020101"),
                ECDSA_WITH_SHA_256,
                signer == null ? subject : signer.subject,
                der(SEQUENCE, time(2000), time(lastYear)),
                subject,
                keys.getPublic().getEncoded(),
                der(0xa3, der(SEQUENCE, address, signer == null ? IS_AN_AUTHORITY : new byte[0])));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign((signer == null ? keys : signer.keys).getPrivate());
        signature.update(body);
        byte[] whole = der(SEQUENCE, body, ECDSA_WITH_SHA_256, der(0x03, new byte[1], signature.sign()));
        return new Certificate(
                pem(folder.resolve(name + ".pem"), "CERTIFICATE", whole),
                pem(
                        folder.resolve(name + ".key"),
                        "PRIVATE KEY",
                        keys.getPrivate().getEncoded()),
                subject,
                keys);
    }

    private static byte[] time(int year) {
        return der(0x18, (year + "0101000000Z").getBytes(US_ASCII));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static Path pem(Path file, String kind, byte[] content) throws IOException {
        String text = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(file, "-----BEGIN " + kind + "-----\n" + text + "\n-----END " + kind + "-----\n");
    }
}
