package dev.vicinity.lua.vm;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.compiler.LuaC;

/** Compiles source text, and words LuaJ's syntax errors as Lua does. */
final class SourceCompiler {
    /** LuaJ shortens and garbles file names, so it is given this one and {@link Routine} keeps the real one. */
    static final String PLACEHOLDER = "=?";

    private static final int LONGEST_QUOTE = 60;
    private static final Pattern LUAJ_MESSAGE = Pattern.compile("\\?:(\\d+): (.*)", Pattern.DOTALL);
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\n\r|\r|\n");
    private static final Pattern LAST_TOKEN =
            Pattern.compile("(?:\"[^\"\r\n]*\"|'[^'\r\n]*'|(?<!\\w)\\.?\\d[\\w.]*|\\w+|\\.{2,3}|[=~<>]=|::|\\S)\\z");

    private SourceCompiler() {}

    static Routine compile(LuaString source, String file) {
        // The lexer reads one byte past its token. Two spaces more tell the last token from the end of the text.
        byte[] padded = new byte[source.m_length + 2];
        Arrays.fill(padded, (byte) ' ');
        source.copyInto(0, padded, 0, source.m_length);
        ByteArrayInputStream in = new ByteArrayInputStream(padded);
        try {
            return new Routine(LuaC.instance.compile(in, PLACEHOLDER), file);
        } catch (IOException | RuntimeException e) {
            int tokenEnd = Math.min(source.m_length, padded.length - in.available() - 1);
            String read = Utf8.decode(source.substring(0, tokenEnd));
            throw new Thrown(Utf8.encode(file + ":" + describe(e, read, in.available() == 0)), null);
        }
    }

    private static String describe(Exception fault, String read, boolean atEnd) {
        Matcher message = LUAJ_MESSAGE.matcher(String.valueOf(fault.getMessage()));
        if (!message.matches()) {
            long line = LINE_BREAK.matcher(read).results().count() + 1;
            return line + ": " + describeCrash(fault, read);
        }
        String problem = message.group(2)
                .replaceFirst("(?s)^unexpected symbol .*", "unexpected symbol")
                .replaceFirst("^no visible label 'break' for <goto>(.*)", "<break>$1 not inside a loop")
                .replace("'<eos>'", "<eof>")
                .replace("'<name>'", "<name>");
        String place = "";
        if (problem.matches("(?s).*(expected|syntax error|unfinished long|cannot use).*")) {
            place = atEnd ? " near <eof>" : near(read);
        }
        return message.group(1) + ": " + problem + place;
    }

    /** For these three mistakes LuaJ's compiler fails without a message. */
    private static String describeCrash(Exception fault, String read) {
        if (fault instanceof NumberFormatException) {
            return "malformed number" + near(read);
        }
        return fault instanceof NullPointerException
                ? "too many local variables (limit is 200, with those of enclosing functions)"
                : "function too large";
    }

    private static String near(String read) {
        Matcher token = LAST_TOKEN.matcher(read.substring(Math.max(0, read.length() - LONGEST_QUOTE)));
        if (!token.find()) {
            return "";
        }
        char first = token.group().charAt(0);
        return Utf8.isEscape(first) ? " near char(" + (first & 0xFF) + ")" : " near '" + token.group() + "'";
    }
}
