package dev.vicinity.internal.gltf.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The kinds of number that an accessor can hold. */
enum Component {
    BYTE(5120, 1, 127),
    UNSIGNED_BYTE(5121, 1, 255),
    SHORT(5122, 2, 32767),
    UNSIGNED_SHORT(5123, 2, 65535),
    UNSIGNED_INT(5125, 4, 0x1p32f),
    FLOAT(5126, 4, 1);

    private final int code;
    final int bytes;
    private final float largest;

    Component(int code, int bytes, float largest) {
        this.code = code;
        this.bytes = bytes;
        this.largest = largest;
    }

    static Component read(Json json) {
        long given = json.whole(Integer.MAX_VALUE);
        return Arrays.stream(values())
                .filter(each -> each.code == given)
                .findFirst()
                .orElseThrow(() -> json.expected("5120 to 5123, 5125 or 5126"));
    }

    boolean isUnsigned() {
        return this == UNSIGNED_BYTE || this == UNSIGNED_SHORT || this == UNSIGNED_INT;
    }

    long whole(ByteBuffer data, int at) {
        return switch (this) {
            case BYTE -> data.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(at));
            case SHORT -> data.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(data.getShort(at));
            case UNSIGNED_INT -> Integer.toUnsignedLong(data.getInt(at));
            case FLOAT -> (long) data.getFloat(at);
        };
    }

    float number(ByteBuffer data, int at, boolean normalized) {
        if (this == FLOAT) {
            return data.getFloat(at);
        }
        return normalized ? Math.max(whole(data, at) / largest, -1) : (float) whole(data, at);
    }
}
