package dev.vicinity.lua.value;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.luaj.vm2.LuaString;

/** A Lua string under construction. */
public final class Bytes extends ByteArrayOutputStream {
    /** One char for each byte, for code that cuts and pads by bytes. */
    public static String asChars(LuaString string) {
        return new String(string.m_bytes, string.m_offset, string.m_length, StandardCharsets.ISO_8859_1);
    }

    /** The inverse of {@link #asChars}. */
    public static LuaString ofChars(CharSequence chars) {
        return LuaString.valueUsing(chars.toString().getBytes(StandardCharsets.ISO_8859_1));
    }

    public void add(LuaString string) {
        add(string, 0, string.m_length);
    }

    public void add(LuaString string, int start, int end) {
        write(string.m_bytes, string.m_offset + start, end - start);
    }

    public LuaString toLua() {
        return LuaString.valueUsing(toByteArray());
    }
}
