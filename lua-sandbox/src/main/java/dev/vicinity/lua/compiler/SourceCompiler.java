package dev.vicinity.lua.compiler;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Utf8;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.compiler.LuaC;

/** Compiles source text with LuaJ, and words its syntax errors as Lua does. */
public final class SourceCompiler {
    /** LuaJ shortens and garbles file names, so it is given this one and {@link Routine} keeps the real one. */
    private static final String PLACEHOLDER = "=?";

    private static final Pattern LUAJ_MESSAGE = Pattern.compile("\\?:\\d+: (.*)", Pattern.DOTALL);
    private static final Pattern NAMES_NO_TOKEN = Pattern.compile("<goto|<break>|label '|syntax levels");

    private final String file;
    private final Literals literals = new Literals();

    private SourceCompiler(String file) {
        this.file = file;
    }

    public static Routine compile(LuaString source, String file) {
        SourceCompiler compiler = new SourceCompiler(file);
        return new Routine(compiler.compileChunk(Lexer.tokens(source)), file, compiler.literals);
    }

    private Prototype compileChunk(List<Token> tokens) {
        try {
            return compile(tokens);
        } catch (SyntaxError error) {
            if (isTooManyLocals(error.getCause())) {
                return SeparateFunction.compileChunk(tokens, this::compile);
            }
            throw error;
        }
    }

    private Prototype compile(List<Token> tokens) {
        TokenFeed feed = new TokenFeed(tokens, literals);
        try {
            return LuaC.instance.compile(feed, PLACEHOLDER);
        } catch (IOException | RuntimeException e) {
            Token token = feed.current();
            String problem = Utf8.decode(Bytes.ofChars(describe(e, token)));
            throw new SyntaxError(file + ":" + token.line() + ": " + problem, e);
        }
    }

    /** At its limits LuaJ's compiler fails without a message, and at this one in a way of its own. */
    private static boolean isTooManyLocals(@Nullable Throwable fault) {
        return fault instanceof NullPointerException;
    }

    private static String describe(Exception fault, Token token) {
        if (token.kind() == Token.Kind.MISTAKE) {
            return token.text();
        }
        Matcher message = LUAJ_MESSAGE.matcher(String.valueOf(fault.getMessage()));
        if (!message.matches()) {
            return isTooManyLocals(fault)
                    ? "too many local variables (limit is 200) near " + token.quoted()
                    : "function too large";
        }
        String problem = message.group(1)
                .replaceFirst("(?s)^unexpected symbol .*", "unexpected symbol")
                .replaceFirst("^no visible label 'break' for <goto>(.*)", "<break>$1 not inside a loop")
                .replaceFirst("^(label '\\w+) already", "$1' already")
                .replace("'<eos>'", "<eof>")
                .replace("'<name>'", "<name>");
        return NAMES_NO_TOKEN.matcher(problem).find() ? problem : problem + " near " + token.quoted();
    }
}
