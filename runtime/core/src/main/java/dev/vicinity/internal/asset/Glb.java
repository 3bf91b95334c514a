package dev.vicinity.internal.asset;

import dev.vicinity.record.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two chunks of a binary glTF file. jME's own reader checks neither its header nor its lengths. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Glb(byte[] json, byte @Nullable [] binary) {
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int HEADER_BYTES = 12;

    static Glb split(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (file.length < HEADER_BYTES || in.getInt() != MAGIC) {
            throw new InputException("it is not a GLB file");
        }
        int version = in.getInt();
        if (version != 2) {
            throw InputException.expected("GLB version 2", version);
        }
        int length = in.getInt();
        if (length < HEADER_BYTES || length > file.length) {
            throw new InputException(
                    "it is cut off: it has " + file.length + " of its " + Integer.toUnsignedLong(length) + " bytes");
        }
        in.limit(length);
        Map<Integer, byte[]> chunks = new HashMap<>();
        while (in.remaining() >= 2 * Integer.BYTES) {
            int size = in.getInt();
            int type = in.getInt();
            if (size < 0 || size > in.remaining()) {
                throw new InputException("a chunk runs past its end");
            }
            byte[] chunk = new byte[size];
            in.get(chunk);
            chunks.putIfAbsent(type, chunk);
        }
        byte[] json = chunks.get(JSON_CHUNK);
        if (json == null) {
            throw new InputException("it has no JSON chunk");
        }
        return new Glb(json, chunks.get(BINARY_CHUNK));
    }
}
