package dev.vicinity.lua.sandbox;

import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;

/** Conversions between Lua's strings and Java's. LuaJ's own corrupt characters beyond U+FFFF and round numbers. */
public final class Text {
    /** One text in both forms. It never changes, so threads may share it with no lock. */
    private record Pair(LuaString lua, String java) {}

    private static final int LONGEST_REMEMBERED = 40;
    private static final int REMEMBERED = 512;

    /** Recent short texts, by the hash of either form: the same names cross over again and again. */
    private static final @Nullable Pair[] BY_LUA = new Pair[REMEMBERED];

    private static final @Nullable Pair[] BY_JAVA = new Pair[REMEMBERED];

    private Text() {}

    /** Decodes UTF-8. A byte that is not valid becomes a lone surrogate, U+DC80 to U+DCFF, so any bytes round-trip. */
    public static String toJava(LuaString string) {
        if (string.m_length > LONGEST_REMEMBERED) {
            return Utf8.decode(string);
        }
        int place = placeOf(string.hashCode());
        Pair known = BY_LUA[place];
        if (known == null || !known.lua.raweq(string)) {
            // A part of a long string would keep the whole of it in memory.
            LuaString own = string.m_bytes.length > LONGEST_REMEMBERED ? Utf8.encode(Utf8.decode(string)) : string;
            known = new Pair(own, Utf8.decode(string));
            BY_LUA[place] = known;
        }
        return known.java;
    }

    /** The inverse of {@link #toJava}. */
    public static LuaString toLua(String text) {
        if (text.length() > LONGEST_REMEMBERED) {
            return Utf8.encode(text);
        }
        int place = placeOf(text.hashCode());
        Pair known = BY_JAVA[place];
        if (known == null || !known.java.equals(text)) {
            known = new Pair(Utf8.encode(text), text);
            BY_JAVA[place] = known;
        }
        return known.lua;
    }

    private static int placeOf(int hash) {
        return (hash ^ (hash >>> 9)) & (REMEMBERED - 1);
    }

    /** As Lua 5.2's {@code %.14g}, except that whole numbers up to 2^53 print in full. */
    public static String number(double number) {
        return Numerals.toText(number);
    }
}
