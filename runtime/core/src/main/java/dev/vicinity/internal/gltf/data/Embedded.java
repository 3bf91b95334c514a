package dev.vicinity.internal.gltf.data;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The base64 of a data URI, which is left where it lies in the file. */
public final class Embedded implements Source {
    /** A multiple of 4, so that decoding can start at each mark. */
    private static final int DIGITS_BETWEEN_MARKS = 4096;

    private static final int BYTES_BETWEEN_MARKS = DIGITS_BETWEEN_MARKS / 4 * 3;
    private static final int LONGEST_ESCAPE = 6;

    private final Source json;

    /** Where each block of digits starts, and where the last ends. JSON's escapes make them unevenly long. */
    private final LongList marks = new LongArrayList();

    private long digits;

    Embedded(Source json) {
        this.json = json;
    }

    /** Notes a character other than padding, by where it or its escape starts in the JSON. */
    void digitAt(long offset) {
        if (digits++ % DIGITS_BETWEEN_MARKS == 0) {
            marks.add(offset);
        }
    }

    void endAt(long offset) {
        marks.add(offset);
    }

    static boolean isDigit(int character) {
        return character != '=' && character > ' ';
    }

    /** The character of the escape whose backslash is at an index; 0 for one that is white space or is malformed. */
    static int unescaped(byte[] text, int at, int end) {
        if (at + 1 < end && text[at + 1] == '/') {
            return '/';
        }
        int character = 0;
        if (at + LONGEST_ESCAPE <= end && text[at + 1] == 'u') {
            for (int i = 2; i < LONGEST_ESCAPE; i++) {
                character = 16 * character + Character.digit(text[at + i], 16);
            }
        }
        return Math.max(character, 0);
    }

    @Override
    public long length() {
        return digits * 3 / 4;
    }

    @Override
    public boolean skipsCheaply() {
        return false;
    }

    @Override
    public InputStream openAt(long offset) throws IOException {
        int block = (int) (offset / BYTES_BETWEEN_MARKS);
        return new Decoding(block, (int) (offset % BYTES_BETWEEN_MARKS), json.openAt(marks.getLong(block)));
    }

    private final class Decoding extends InputStream {
        private final InputStream in;
        private int block;
        private int toSkip;
        private ByteBuffer decoded = ByteBuffer.allocate(0);

        Decoding(int block, int toSkip, InputStream in) {
            this.block = block;
            this.toSkip = toSkip;
            this.in = new BufferedInputStream(in);
        }

        @Override
        public int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(decoded.get()) : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int count = Math.min(length, decoded.remaining());
            decoded.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            while (!decoded.hasRemaining() && block + 1 < marks.size()) {
                long length = marks.getLong(block + 1) - marks.getLong(block);
                block++;
                try {
                    if (length > 2L * LONGEST_ESCAPE * DIGITS_BETWEEN_MARKS) {
                        throw new IllegalArgumentException("it is mostly padding");
                    }
                    decoded = Base64.getDecoder().decode(digitsOf(in.readNBytes((int) length)));
                } catch (IllegalArgumentException e) {
                    throw new CharConversionException("its data URI is not base64: " + e.getMessage());
                }
                decoded.position(Math.min(toSkip, decoded.limit()));
                toSkip = 0;
            }
            return decoded.hasRemaining();
        }

        private static ByteBuffer digitsOf(byte[] text) {
            int count = 0;
            int at = 0;
            while (at < text.length) {
                boolean escape = text[at] == '\\' && at + 1 < text.length;
                int character = escape ? unescaped(text, at, text.length) : Byte.toUnsignedInt(text[at]);
                at += !escape ? 1 : text[at + 1] == 'u' ? LONGEST_ESCAPE : 2;
                if (isDigit(character)) {
                    text[count++] = (byte) character;
                }
            }
            return ByteBuffer.wrap(text, 0, count);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
