package dev.vicinity.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** The PNGs that Vicinity draws. Each ends with a note of its kind and checksum, so that no other is taken for one. */
public enum Pictures {
    MAP("map"),
    SCREENSHOT("screenshot");

    /** A chunk's length, type and checksum. The chunk that ends a PNG has no more. */
    private static final int CHUNK_FRAME_BYTES = 12;

    /** Far more than a picture of any screen has. */
    private static final int MOST_BYTES = 64 << 20;

    private final String label;

    Pictures(String label) {
        this.label = label;
    }

    public void write(Path file, byte[] png) throws IOException {
        int body = png.length - CHUNK_FRAME_BYTES;
        byte[] note = note(png, body);
        Replacement.write(
                file,
                ByteBuffer.allocate(png.length + note.length)
                        .put(png, 0, body)
                        .put(note)
                        .put(png, body, CHUNK_FRAME_BYTES)
                        .array());
    }

    /** Refuses a file that is not such a picture, or that has been painted on since. */
    public void check(Path file) {
        try {
            byte[] png = Files.size(file) > MOST_BYTES ? new byte[0] : Files.readAllBytes(file);
            int end = png.length - CHUNK_FRAME_BYTES;
            int body = end - note(png, 0).length;
            if (body < 0 || !ByteBuffer.wrap(png, body, end - body).equals(ByteBuffer.wrap(note(png, body)))) {
                throw new InputException(file + " is not a " + label + " as Vicinity wrote it");
            }
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + StoreException.explain(e));
        }
    }

    /** A text chunk with the checksum of the bytes before it. */
    private byte[] note(byte[] png, int before) {
        byte[] chunk = ("tEXtSoftware\0Vicinity " + label + " " + HexFormat.of().toHexDigits(checksum(png, before)))
                .getBytes(US_ASCII);
        return ByteBuffer.allocate(chunk.length + 2 * Integer.BYTES)
                .putInt(chunk.length - "tEXt".length())
                .put(chunk)
                .putInt(checksum(chunk, chunk.length))
                .array();
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
