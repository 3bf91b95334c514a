package dev.vicinity.living.internal.sound;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads WAV files of whole or floating-point samples. jME's loader plays only those of 8 and 16 bits. */
final class WavReader {
    private static final int WHOLE = 1;
    private static final int FLOATING = 3;
    private static final int EXTENSIBLE = 0xfffe;
    private static final int FRAMES_IN_A_READ = 1024;

    /** A tool that writes to a pipe cannot know the length, and gives 0 or at least this. */
    private static final long UNKNOWN_LENGTH = 0x7fff_0000L;

    private record Format(boolean isFloating, int channels, int bytes) {}

    private WavReader() {}

    static void read(InputStream in, Samples into) throws IOException {
        Clip.take(in, 8);
        if (!name(in).equals("WAVE")) {
            throw new IOException("it is neither a WAV nor an Ogg file");
        }
        Format format = null;
        while (true) {
            String chunk = name(in);
            long length = Integer.toUnsignedLong(Clip.take(in, 4).getInt());
            if (chunk.equals("data")) {
                if (format == null) {
                    throw new IOException("it is damaged: no format comes before its samples");
                }
                readData(in, length, format, into);
                return;
            }
            long left = length + length % 2;
            if (chunk.equals("fmt ") && length >= 16) {
                ByteBuffer header = Clip.take(in, (int) Math.min(length, 26));
                format = format(header);
                into.setFormat(format.channels, header.getInt(4));
                left -= header.capacity();
            }
            in.skipNBytes(left);
        }
    }

    private static Format format(ByteBuffer header) throws IOException {
        int tag = header.getChar(0) == EXTENSIBLE && header.capacity() >= 26 ? header.getChar(24) : header.getChar(0);
        int bytes = (header.getChar(14) + 7) / 8;
        if (!(tag == WHOLE && bytes >= 1 && bytes <= 4) && !(tag == FLOATING && (bytes == 4 || bytes == 8))) {
            throw new IOException("its samples are compressed or of an unknown kind: save it as PCM or Ogg Vorbis");
        }
        return new Format(tag == FLOATING, header.getShort(2), bytes);
    }

    private static void readData(InputStream in, long length, Format format, Samples into) throws IOException {
        boolean isKnown = length > 0 && length < UNKNOWN_LENGTH;
        int frameBytes = format.channels * format.bytes;
        float[] frame = new float[format.channels];
        long left = isKnown ? length : Long.MAX_VALUE;
        while (left >= frameBytes) {
            byte[] read = in.readNBytes((int) Math.min(left, (long) frameBytes * FRAMES_IN_A_READ));
            if (read.length == 0) {
                if (isKnown) {
                    throw new EOFException();
                }
                return;
            }
            ByteBuffer block = ByteBuffer.wrap(read).order(ByteOrder.LITTLE_ENDIAN);
            while (block.remaining() >= frameBytes) {
                for (int channel = 0; channel < frame.length; channel++) {
                    frame[channel] = sample(block, format);
                }
                into.add(frame);
            }
            left -= read.length;
        }
    }

    private static float sample(ByteBuffer block, Format format) {
        if (format.isFloating) {
            return format.bytes == 4 ? block.getFloat() : (float) block.getDouble();
        }
        int value = 0;
        for (int i = 0; i < format.bytes; i++) {
            value = (value >>> 8) | (block.get() << 24);
        }
        // Only samples of one byte have no sign.
        return (format.bytes == 1 ? value ^ Integer.MIN_VALUE : value) / 0x1p31f;
    }

    private static String name(InputStream in) throws IOException {
        return StandardCharsets.ISO_8859_1.decode(Clip.take(in, 4)).toString();
    }
}
