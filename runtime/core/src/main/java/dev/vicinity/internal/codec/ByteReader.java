package dev.vicinity.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads what {@link ByteWriter} wrote, and never past its end. */
public final class ByteReader {
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + length;
    }

    /** From one to eight bytes as a number. */
    static long word(byte[] bytes, int start, int length) {
        if (start + Long.BYTES <= bytes.length) {
            return (long) LONGS.get(bytes, start) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
        }
        return (long) LONGS.get(Arrays.copyOf(Arrays.copyOfRange(bytes, start, start + length), Long.BYTES), 0);
    }

    int position() {
        return position;
    }

    /** A length, and then that many bytes. */
    public byte[] counted() {
        int length = count();
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public boolean hasMore() {
        return position < end;
    }

    /** Passes over some bytes and returns where they start. */
    int skip(long length) {
        if (length < 0 || length > end - position) {
            throw new DamagedDataException("they end too soon");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    public long unsigned() {
        if (position < end && bytes[position] >= 0) {
            return bytes[position++];
        }
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[skip(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new DamagedDataException("a number is too long");
    }

    public long signed() {
        long value = unsigned();
        return value >>> 1 ^ -(value & 1);
    }

    /** A count of things that each take at least a byte, so that a false one cannot claim much memory. */
    int count() {
        return checked(unsigned());
    }

    int checked(long count) {
        if (count < 0 || count > end - position) {
            throw new DamagedDataException("a count of " + count + " runs past their end");
        }
        return (int) count;
    }

    char utf16Unit() {
        return (char) CHARS.get(bytes, skip(Character.BYTES));
    }

    float float32() {
        return (float) FLOATS.get(bytes, skip(Float.BYTES));
    }

    double float64() {
        return (double) DOUBLES.get(bytes, skip(Double.BYTES));
    }

    /** The next byte, which stays to be read; -1 at the end. */
    int peek() {
        return position < end ? bytes[position] & 0xFF : -1;
    }
}
