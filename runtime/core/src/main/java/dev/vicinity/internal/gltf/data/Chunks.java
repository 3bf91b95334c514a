package dev.vicinity.internal.gltf.data;

import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.record.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Where a file's JSON lies, and the binary chunk of a GLB. */
public record Chunks(Source json, @Nullable Source binary) {
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int HEADER_BYTES = 12;
    private static final int CHUNK_HEADER_BYTES = 8;
    private static final byte[] GIT_LFS = "version https://git-lfs".getBytes(StandardCharsets.US_ASCII);

    /** The content says which form a file has, whatever its name. */
    public static Chunks find(ArtFiles files, String name) throws IOException {
        Source file = new Source.InFile(files, name, 0, Sizes.FILE_BYTES);
        ByteBuffer header = bytes(file, 0, GIT_LFS.length);
        if (header.equals(ByteBuffer.wrap(GIT_LFS))) {
            throw new InputException("it is only a Git LFS pointer: fetch the file with git lfs pull");
        }
        if (header.limit() < Integer.BYTES || header.getInt(0) != MAGIC) {
            return new Chunks(file, null);
        }
        if (header.limit() < HEADER_BYTES + CHUNK_HEADER_BYTES) {
            throw Json.damaged("its header", "it is cut off");
        }
        if (header.getInt(4) != 2) {
            throw InputException.expected("GLB version 2", header.getInt(4));
        }
        long length = Integer.toUnsignedLong(header.getInt(8));
        if (!holds(file, length)) {
            throw Json.damaged("its header", "it is cut off before the " + length + " bytes that it should have");
        }
        Source json = chunk(files, name, HEADER_BYTES, length, JSON_CHUNK);
        if (json == null) {
            throw Json.damaged("its first chunk", "it is not the JSON");
        }
        return new Chunks(
                json, chunk(files, name, HEADER_BYTES + CHUNK_HEADER_BYTES + json.length(), length, BINARY_CHUNK));
    }

    /** Whether a source really has so many bytes. */
    static boolean holds(Source source, long length) throws IOException {
        return length == 0 || bytes(source, length - 1, 1).hasRemaining();
    }

    private static @Nullable Source chunk(ArtFiles files, String name, long start, long end, int type)
            throws IOException {
        ByteBuffer header = bytes(new Source.InFile(files, name, 0, end), start, CHUNK_HEADER_BYTES);
        if (end - start < CHUNK_HEADER_BYTES || header.limit() < CHUNK_HEADER_BYTES || header.getInt(4) != type) {
            return null;
        }
        long length = Integer.toUnsignedLong(header.getInt(0));
        if (start + CHUNK_HEADER_BYTES + length > end) {
            throw Json.damaged("the chunk at byte " + start, "it runs past the file's end");
        }
        return new Source.InFile(files, name, start + CHUNK_HEADER_BYTES, length);
    }

    private static ByteBuffer bytes(Source source, long offset, int count) throws IOException {
        try (InputStream in = source.openAt(offset)) {
            return ByteBuffer.wrap(in.readNBytes(count)).order(ByteOrder.LITTLE_ENDIAN);
        } catch (EOFException e) {
            return ByteBuffer.allocate(0);
        }
    }
}
