package dev.vicinity.internal.gltf.data;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A document's bytes without the data of its data URIs, which can be larger than the heap. Each is replaced by its index
 * in {@link #embedded}. It also stops a text or a string that is too long before a parser holds it.
 */
final class SlimJson extends InputStream {
    /** That of {@code buffers[0].uri} and {@code images[0].uri}. */
    private static final int URI_DEPTH = 3;

    private static final int LONGEST_HEADER = 200;

    /** A parser's buffer for a string doubles as it grows, and takes up to two bytes a character. */
    private static final int HEAP_FOR_EACH_CHARACTER = 6;

    private static final Pattern HEADER = Pattern.compile("(?i)data:.*;base64,");

    private final Source source;
    private final InputStream in;
    private final List<Embedded> embedded = new ArrayList<>();
    private final byte[] chunk = new byte[1 << 14];
    private int at;
    private int end;
    private long chunkStart;

    private ByteBuffer inserted = ByteBuffer.allocate(0);
    private long passed;
    private int depth;
    private boolean inString;
    private boolean escaped;
    private boolean inUri;
    private long stringLength;

    /** The start of the latest string at the depth of URIs. */
    private final StringBuilder string = new StringBuilder();

    SlimJson(Source source, InputStream in) {
        this.source = source;
        this.in = in;
    }

    List<Embedded> embedded() {
        return embedded;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        for (int next; count < length && (next = read()) >= 0; count++) {
            into[offset + count] = (byte) next;
        }
        passed += count;
        if (passed > Sizes.JSON_BYTES) {
            throw Sizes.tooLarge("its JSON is over " + Sizes.megabytes(Sizes.JSON_BYTES));
        }
        if (inString) {
            Sizes.checkHeap("a string in its JSON", HEAP_FOR_EACH_CHARACTER * stringLength);
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int read() throws IOException {
        if (inserted.hasRemaining()) {
            return inserted.get();
        }
        if (!has(1)) {
            return -1;
        }
        int next = Byte.toUnsignedInt(chunk[at++]);
        if (inString) {
            readInString(next);
        } else if (next == '"') {
            inString = true;
            inUri = depth == URI_DEPTH && "uri".contentEquals(string);
            stringLength = 0;
            string.setLength(0);
        } else if (next == '{' || next == '[') {
            depth++;
        } else if (next == '}' || next == ']') {
            depth--;
        } else if (next == 0 && depth == 0) {
            // Some exporters pad a GLB's JSON with zeros instead of spaces.
            return ' ';
        }
        return next;
    }

    private void readInString(int next) throws IOException {
        if (next == '"' && !escaped) {
            inString = false;
            return;
        }
        escaped = next == '\\' && !escaped;
        if (stringLength++ < LONGEST_HEADER && depth == URI_DEPTH) {
            string.append((char) next);
            if (inUri && next == ',' && HEADER.matcher(string).matches()) {
                inserted = StandardCharsets.US_ASCII.encode("#" + embedded.size());
                embedded.add(passOverData());
            }
        }
    }

    private Embedded passOverData() throws IOException {
        Embedded data = new Embedded(source);
        while (has(1) && chunk[at] != '"') {
            boolean escape = chunk[at] == '\\' && has(2);
            int length = !escape ? 1 : chunk[at + 1] == 'u' && has(6) ? 6 : 2;
            if (Embedded.isDigit(escape ? Embedded.unescaped(chunk, at, end) : Byte.toUnsignedInt(chunk[at]))) {
                data.digitAt(chunkStart + at);
            }
            at += length;
        }
        data.endAt(chunkStart + at);
        return data;
    }

    /** Whether the chunk holds so many more bytes, once it is filled as far as it can be. */
    private boolean has(int bytes) throws IOException {
        if (end - at < bytes) {
            System.arraycopy(chunk, at, chunk, 0, end - at);
            chunkStart += at;
            end -= at;
            at = 0;
            end += in.readNBytes(chunk, end, chunk.length - end);
        }
        return end - at >= bytes;
    }
}
