package dev.vicinity.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.internal.file.ContentHash;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;

/** Numbers that stand for a file of an export: its name there, and its text but for a byte-order mark and CRs. */
final class Fingerprints {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private Fingerprints() {}

    /** Stands for the name alone, and so for the file's absence. */
    static long ofName(String name) {
        return finish(start(name));
    }

    static long of(String name, ExportFiles.Text text) throws IOException {
        MessageDigest digest = start(name + '\0');
        text.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return finish(digest);
    }

    static long of(String name, Path file) throws IOException {
        MessageDigest digest = start(name + '\0');
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(BYTE_ORDER_MARK.length);
            if (!Arrays.equals(start, BYTE_ORDER_MARK)) {
                addWithoutCr(digest, start, start.length);
            }
            byte[] chunk = new byte[1 << 13];
            for (int count; (count = in.read(chunk)) >= 0; ) {
                addWithoutCr(digest, chunk, count);
            }
        }
        return finish(digest);
    }

    private static void addWithoutCr(MessageDigest digest, byte[] chunk, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (chunk[i] != '\r') {
                chunk[kept++] = chunk[i];
            }
        }
        digest.update(chunk, 0, kept);
    }

    private static MessageDigest start(String name) {
        MessageDigest digest = ContentHash.sha256();
        digest.update(name.getBytes(UTF_8));
        return digest;
    }

    private static long finish(MessageDigest digest) {
        return ByteBuffer.wrap(digest.digest()).getLong();
    }
}
