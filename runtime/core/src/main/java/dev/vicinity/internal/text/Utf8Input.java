package dev.vicinity.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** Checks that text is UTF-8. */
public final class Utf8Input {
    public static final String PROBLEM = "its text is not UTF-8: save it as UTF-8";

    private Utf8Input() {}

    /** Returns the same bytes. A strict decoder alone would pass UTF-16, as long as that holds only ASCII and no mark. */
    public static InputStream refuseUtf16(InputStream bytes) throws IOException {
        PushbackInputStream in = new PushbackInputStream(bytes, 2);
        byte[] start = in.readNBytes(2);
        in.unread(start);
        if (start.length == 2) {
            int lower = Math.min(start[0], start[1]);
            int higher = Math.max(start[0], start[1]);
            if ((lower == 0 && higher > 0) || (lower == (byte) 0xFE && higher == (byte) 0xFF)) {
                throw new CharacterCodingException();
            }
        }
        return in;
    }

    /** The number of the first line that is not UTF-8, or 0. Each line is checked up to the comment's mark, if one is given. */
    public static long firstBadLine(InputStream bytes, @Nullable String comment) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(bytes, ISO_8859_1));
        CharsetDecoder strict = UTF_8.newDecoder();
        long number = 1;
        try {
            for (String line; (line = lines.readLine()) != null; number++) {
                int end = comment == null ? -1 : line.indexOf(comment);
                strict.decode(ISO_8859_1.encode(end < 0 ? line : line.substring(0, end)));
            }
            return 0;
        } catch (CharacterCodingException e) {
            return number;
        }
    }
}
