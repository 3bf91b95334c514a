package dev.vicinity.internal.codec;

/** Bytes that are not what the encoder writes. */
public final class DamagedDataException extends RuntimeException {
    public DamagedDataException(String problem) {
        super("bad data: " + problem);
    }
}
