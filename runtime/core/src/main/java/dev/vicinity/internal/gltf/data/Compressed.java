package dev.vicinity.internal.gltf.data;

import java.util.List;

/** Where a view's compressed bytes lie. All that the native decoder takes on trust is checked here. */
public record Compressed(DataBuffer buffer, long offset, int length, int count, int stride, Mode mode, Filter filter) {
    public static final String EXTENSION = "EXT_meshopt_compression";

    enum Mode {
        ATTRIBUTES,
        TRIANGLES,
        INDICES
    }

    enum Filter {
        NONE,
        OCTAHEDRAL,
        QUATERNION,
        EXPONENTIAL
    }

    static Compressed read(Json json, List<DataBuffer> buffers, long viewLength) {
        DataBuffer buffer = json.get("buffer").of(buffers, "buffer");
        if (buffer.source() == null) {
            throw json.get("buffer").damaged("that buffer has no data");
        }
        int length = (int) json.get("byteLength").whole(Integer.MAX_VALUE);
        int count = (int) json.get("count").whole(Integer.MAX_VALUE);
        int stride = (int) json.get("byteStride").whole(256);
        Mode mode = Mode.valueOf(json.get("mode").oneOf("ATTRIBUTES", "TRIANGLES", "INDICES"));
        Filter filter = json.get("filter").exists()
                ? Filter.valueOf(json.get("filter").oneOf("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"))
                : Filter.NONE;
        boolean suits = mode == Mode.ATTRIBUTES
                ? switch (filter) {
                    case OCTAHEDRAL -> stride == 4 || stride == 8;
                    case QUATERNION -> stride == 8;
                    case NONE, EXPONENTIAL -> stride > 0 && stride % 4 == 0;
                }
                : filter == Filter.NONE && (stride == 2 || stride == 4);
        if (!suits) {
            throw json.damaged(
                    "the mode " + mode + " with the filter " + filter + " cannot have a stride of " + stride);
        }
        if (mode == Mode.TRIANGLES && count % 3 != 0) {
            throw json.get("count").expected("a multiple of 3");
        }
        if ((long) count * stride < viewLength) {
            throw json.damaged("it holds " + ((long) count * stride) + " of its view's " + viewLength + " bytes");
        }
        return new Compressed(buffer, buffer.offsetOf(json, length), length, count, stride, mode, filter);
    }

    long decodedBytes() {
        return (long) count * stride;
    }
}
