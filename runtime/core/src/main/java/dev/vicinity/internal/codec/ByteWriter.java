package dev.vicinity.internal.codec;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/** A growing array of little-endian numbers and variable-length integers. */
public final class ByteWriter {
    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(64);
    }

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void bytes(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    /** Appends what another writer holds, after its length. */
    void section(ByteWriter other) {
        unsigned(other.size);
        append(other);
    }

    public void append(ByteWriter other) {
        bytes(other.bytes, 0, other.size);
    }

    public void clear() {
        size = 0;
    }

    public void unsigned(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    public void signed(long value) {
        unsigned(value << 1 ^ value >> 63);
    }

    void fixed(long value, int length) {
        reserve(length);
        for (int i = 0; i < length; i++) {
            bytes[size++] = (byte) (value >>> (Byte.SIZE * i));
        }
    }

    /** For text with no character above 0xFF. */
    void latin1(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[size + i] = (byte) text.charAt(i);
        }
        size += text.length();
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = ByteArrays.grow(bytes, Math.addExact(size, more), size);
        }
    }
}
