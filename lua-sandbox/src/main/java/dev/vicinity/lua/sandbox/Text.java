package dev.vicinity.lua.sandbox;

import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import org.luaj.vm2.LuaString;

/** Conversions between Lua's strings and Java's. LuaJ's own corrupt characters beyond U+FFFF and round numbers. */
public final class Text {
    private Text() {}

    /** Decodes UTF-8. A byte that is not valid becomes a lone surrogate, U+DC80 to U+DCFF, so any bytes round-trip. */
    public static String toJava(LuaString string) {
        return Utf8.decode(string);
    }

    /** The inverse of {@link #toJava}. */
    public static LuaString toLua(String text) {
        return Utf8.encode(text);
    }

    /** As Lua 5.2's {@code %.14g}, except that whole numbers up to 2^53 print in full. */
    public static String number(double number) {
        return Numerals.toText(number);
    }
}
