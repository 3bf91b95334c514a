package dev.vicinity.internal.gltf.data;

import org.jspecify.annotations.Nullable;

/**
 * One of a document's buffers.
 *
 * @param source null if it has no bytes of its own, as when it stands in for compressed data
 * @param file its own file's name, if it has one
 */
public record DataBuffer(
        int index,
        long length,
        @Nullable Source source,
        @Nullable String file) {
    public static DataBuffer read(Json json, Uris uris, @Nullable Source binaryChunk) {
        long length = json.get("byteLength").whole(Sizes.FILE_BYTES);
        Json uri = json.get("uri");
        boolean standsIn = json.extension(Compressed.EXTENSION).get("fallback").flag();
        Source inside = uri.exists() ? uris.data(uri) : json.position() == 0 && !standsIn ? binaryChunk : null;
        if (inside != null) {
            return new DataBuffer(json.position(), Math.min(length, inside.length()), inside, null);
        }
        String file = uri.exists() ? uris.file(uri) : null;
        Source source = file == null ? null : new Source.InFile(uris.files(), file, 0, length);
        return new DataBuffer(json.position(), length, source, standsIn ? null : file);
    }

    /** Checks that a view lies in it, and returns where that starts. */
    long offsetOf(Json view, long viewLength) {
        long offset = view.get("byteOffset").whole(Sizes.FILE_BYTES, 0);
        if (offset + viewLength > length) {
            throw view.damaged(
                    "it ends at byte " + (offset + viewLength) + " of buffers[" + index + "], which has " + length);
        }
        return offset;
    }

    String place() {
        return "buffers[" + index + "]";
    }
}
