package dev.vicinity.lua.compiler;

import dev.vicinity.lua.compiler.Token.Kind;
import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Cuts source text into tokens as Lua 5.2 does. LuaJ's lexer misreads some strings and numbers, and hangs on one. */
final class Lexer {
    private static final int END = -1;
    private static final Set<String> KEYWORDS = Set.of(("and break do else elseif end false for function goto if in"
                    + " local nil not or repeat return then true until while")
            .split(" "));
    private static final List<String> SYMBOLS =
            List.of("( ) , == = ... .. . { } [ ] :: : ; + - * / % ^ # ~= <= < >= >".split(" "));
    private static final String SPACES = " \t\n\r\f\13";
    private static final String ESCAPE_LETTERS = "abfnrtv\\\"'";
    private static final String ESCAPED = "\7\b\f\n\r\t\13\\\"'";

    /** A char for each byte. */
    private final String source;

    private int at;
    private int line = 1;

    private Lexer(String source) {
        this.source = source;
    }

    /** The last is the end or a mistake. */
    static List<Token> tokens(LuaString source) {
        Lexer lexer = new Lexer(Bytes.asChars(source));
        List<Token> tokens = new ArrayList<>();
        try {
            for (lexer.skipBlanks(); lexer.peek() != END; lexer.skipBlanks()) {
                tokens.add(lexer.next());
            }
            tokens.add(lexer.token(Kind.END, ""));
        } catch (Mistake mistake) {
            tokens.add(lexer.token(Kind.MISTAKE, String.valueOf(mistake.getMessage())));
        }
        return tokens;
    }

    private void skipBlanks() {
        for (skipSpaces(); take("--"); skipSpaces()) {
            int level = longBracketLevel();
            if (level >= 0) {
                longText(level, "comment");
            } else {
                while (peek() != END && !atLineEnd()) {
                    at++;
                }
            }
        }
    }

    private void skipSpaces() {
        while (SPACES.indexOf(peek()) >= 0) {
            if (!takeLineEnd()) {
                at++;
            }
        }
    }

    private Token next() {
        int start = at;
        int first = peek();
        if (isDigit(first) || (first == '.' && isDigit(charAt(at + 1)))) {
            return number();
        }
        if (isLetter(first)) {
            while (isLetter(peek()) || isDigit(peek())) {
                at++;
            }
            String word = source.substring(start, at);
            return token(KEYWORDS.contains(word) ? Kind.SYMBOL : Kind.NAME, word);
        }
        if (first == '"' || first == '\'') {
            return quotedString();
        }
        int level = longBracketLevel();
        if (level >= 0) {
            String padding = "=".repeat(level);
            return string("[" + padding + "[", longText(level, "string"), "]" + padding + "]");
        }
        if (source.startsWith("[=", at)) {
            throw new Mistake("invalid long string delimiter", source.substring(at, afterEquals(at + 1)));
        }
        for (String symbol : SYMBOLS) {
            if (take(symbol)) {
                return token(Kind.SYMBOL, symbol);
            }
        }
        return token(Kind.STRAY, source.substring(start, ++at));
    }

    private Token number() {
        int start = at;
        take(".");
        String exponentLetters = take("0x") || take("0X") ? "pP" : "eE";
        while (true) {
            if (takeOneOf(exponentLetters)) {
                takeOneOf("+-");
            }
            if (hexDigit(peek()) < 0 && peek() != '.') {
                break;
            }
            at++;
        }
        String numeral = source.substring(start, at);
        LuaValue number = Numerals.parse(numeral);
        if (number.isnil()) {
            throw new Mistake("malformed number", numeral);
        }
        return new Token(Kind.NUMBER, numeral, number, line);
    }

    private Token quotedString() {
        String quote = source.substring(at, ++at);
        StringBuilder content = new StringBuilder();
        while (!take(quote)) {
            if (peek() == END) {
                throw new Mistake("unfinished string");
            }
            if (atLineEnd()) {
                throw new Mistake("unfinished string", quote + content);
            }
            if (take("\\")) {
                unescape(content);
            } else {
                content.append(source.charAt(at++));
            }
        }
        return string(quote, content, quote);
    }

    private void unescape(StringBuilder content) {
        int start = at - 1;
        if (takeOneOf(ESCAPE_LETTERS)) {
            content.append(ESCAPED.charAt(ESCAPE_LETTERS.indexOf(source.charAt(at - 1))));
        } else if (takeLineEnd()) {
            content.append('\n');
        } else if (take("z")) {
            skipSpaces();
        } else if (take("x")) {
            int high = takeHexDigit(start);
            content.append((char) (16 * high + takeHexDigit(start)));
        } else if (isDigit(peek())) {
            int code = 0;
            while (at - start <= 3 && isDigit(peek())) {
                code = 10 * code + source.charAt(at++) - '0';
            }
            if (code > 0xFF) {
                throw new Mistake("decimal escape too large", source.substring(start, at));
            }
            content.append((char) code);
        } else if (peek() != END) {
            throw new Mistake("invalid escape sequence", source.substring(start, at + 1));
        }
    }

    private int takeHexDigit(int escapeStart) {
        int digit = hexDigit(peek());
        at = Math.min(at + 1, source.length());
        if (digit < 0) {
            throw new Mistake("hexadecimal digit expected", source.substring(escapeStart, at));
        }
        return digit;
    }

    /** How many equals signs the long bracket that opens here has, or -1 if none does. */
    private int longBracketLevel() {
        if (peek() != '[') {
            return -1;
        }
        int end = afterEquals(at + 1);
        return charAt(end) == '[' ? end - at - 1 : -1;
    }

    private int afterEquals(int index) {
        while (charAt(index) == '=') {
            index++;
        }
        return index;
    }

    private StringBuilder longText(int level, String kind) {
        at += level + 2;
        takeLineEnd();
        String close = "]" + "=".repeat(level) + "]";
        StringBuilder content = new StringBuilder();
        while (!take(close)) {
            if (peek() == END) {
                throw new Mistake("unfinished long " + kind);
            }
            content.append(takeLineEnd() ? '\n' : source.charAt(at++));
        }
        return content;
    }

    private Token string(String open, CharSequence content, String close) {
        return new Token(Kind.STRING, open + content + close, Bytes.ofChars(content), line);
    }

    private Token token(Kind kind, String text) {
        return new Token(kind, text, LuaValue.NIL, line);
    }

    private boolean atLineEnd() {
        return peek() == '\n' || peek() == '\r';
    }

    private boolean takeLineEnd() {
        boolean taken = atLineEnd() && (take("\r\n") || take("\n\r") || takeOneOf("\r\n"));
        line += taken ? 1 : 0;
        return taken;
    }

    private boolean take(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private boolean takeOneOf(String chars) {
        boolean found = chars.indexOf(peek()) >= 0;
        at += found ? 1 : 0;
        return found;
    }

    private int peek() {
        return charAt(at);
    }

    private int charAt(int index) {
        return index < source.length() ? source.charAt(index) : END;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private static int hexDigit(int c) {
        return Character.digit(c, 16);
    }

    private static final class Mistake extends RuntimeException {
        Mistake(String problem) {
            super(problem + " near <eof>");
        }

        Mistake(String problem, String near) {
            super(problem + " near '" + near + "'");
        }
    }
}
