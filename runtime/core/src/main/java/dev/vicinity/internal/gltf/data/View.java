package dev.vicinity.internal.gltf.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer view. Its stride is 0 if its elements lie side by side. */
public record View(
        int index,
        DataBuffer buffer,
        long offset,
        long length,
        int stride,
        @Nullable Compressed compressed) {
    private static final int LONGEST_STRIDE = 256;

    public static View read(Json json, List<DataBuffer> buffers) {
        DataBuffer buffer = json.get("buffer").of(buffers, "buffer");
        long length = json.get("byteLength").whole(Sizes.FILE_BYTES);
        Json extension = json.extension(Compressed.EXTENSION);
        if (!extension.exists() && buffer.source() == null) {
            throw Json.damaged(buffer.place(), "it has no uri, and is not the binary chunk of a GLB");
        }
        return new View(
                json.position(),
                buffer,
                buffer.offsetOf(json, length),
                length,
                (int) json.get("byteStride").whole(LONGEST_STRIDE, 0),
                extension.exists() ? Compressed.read(extension, buffers, length) : null);
    }

    /** Checks that what an accessor reads of it lies in it, and returns where that starts. */
    long offsetOf(Json user, long count, int elementBytes, int step) {
        long start = user.get("byteOffset").whole(Sizes.FILE_BYTES, 0);
        long end = count == 0 ? start : start + (count - 1) * step + elementBytes;
        if (end > length) {
            throw user.damaged(
                    "its " + count + " elements end at byte " + end + " of " + place() + ", which has " + length);
        }
        return start;
    }

    String place() {
        return "bufferViews[" + index + "]";
    }
}
