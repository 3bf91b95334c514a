package dev.vicinity.lua.value;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import org.luaj.vm2.LuaString;

/** Lua's bytes as Java text and back, without loss: a byte that is not UTF-8 travels as a lone surrogate. */
public final class Utf8 {
    private static final int ESCAPE = 0xDC00;

    private Utf8() {}

    public static String decode(LuaString bytes) {
        String text = new String(bytes.m_bytes, bytes.m_offset, bytes.m_length, StandardCharsets.UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : decodeEscaping(bytes);
    }

    private static String decodeEscaping(LuaString bytes) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes.m_bytes, bytes.m_offset, bytes.m_length);
        CharBuffer out = CharBuffer.allocate(bytes.m_length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (ESCAPE | (in.get() & 0xFF)));
        }
        return out.flip().toString();
    }

    /** The offset of the first byte that is not UTF-8, or -1. */
    public static int firstInvalid(LuaString bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes.m_bytes, bytes.m_offset, bytes.m_length);
        CoderResult result = StandardCharsets.UTF_8.newDecoder().decode(in, CharBuffer.allocate(bytes.m_length), true);
        return result.isError() ? in.position() - bytes.m_offset : -1;
    }

    public static LuaString encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isEscape(text.charAt(i))) {
                return encodeEscaped(text);
            }
        }
        return LuaString.valueUsing(text.getBytes(StandardCharsets.UTF_8));
    }

    private static LuaString encodeEscaped(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        text.codePoints().forEach(point -> {
            if (isEscape(point)) {
                out.write(point);
            } else {
                out.writeBytes(Character.toString(point).getBytes(StandardCharsets.UTF_8));
            }
        });
        return LuaString.valueUsing(out.toByteArray());
    }

    /** Whether this code point of decoded text stands for a byte that was not UTF-8. */
    public static boolean isEscape(int codePoint) {
        return codePoint >= ESCAPE + 0x80 && codePoint <= ESCAPE + 0xFF;
    }
}
