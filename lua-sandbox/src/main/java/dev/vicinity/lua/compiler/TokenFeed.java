package dev.vicinity.lua.compiler;

import dev.vicinity.lua.compiler.Token.Kind;
import dev.vicinity.lua.value.Numbers;
import java.io.InputStream;
import java.util.List;
import org.luaj.vm2.LuaValue;

/**
 * Spells tokens out for LuaJ's compiler, each on its own line number and only when it is asked for. A literal is spelt
 * as a string that {@link Literals} knows, so LuaJ neither reads numbers nor works out sums, which it can get wrong.
 */
@SuppressWarnings("InputStreamSlowMultibyteRead") // The compiler reads byte by byte.
final class TokenFeed extends InputStream {
    private final List<Token> tokens;
    private final Literals literals;
    private int next;
    private Token current;
    private int line = 1;

    /** The compiler would take a first "#" for the start of a "#!" line. */
    private String spelling = " ";

    private int spelt;

    TokenFeed(List<Token> tokens, Literals literals) {
        this.tokens = tokens;
        this.literals = literals;
        current = new Token(Kind.SYMBOL, ";", LuaValue.NIL, 1);
    }

    /** The token that the compiler is at. */
    Token current() {
        return current;
    }

    @Override
    public int read() {
        if (spelt == spelling.length() && current.kind() != Kind.END) {
            Token previous = next == 0 ? current : tokens.get(next - 1);
            current = tokens.get(next++);
            // The compiler reads one byte past a token, so each is followed by a space.
            spelling = "\n".repeat(current.line() - line) + spell(previous) + " ";
            line = current.line();
            spelt = 0;
        }
        return spelt < spelling.length() ? spelling.charAt(spelt++) : -1;
    }

    private String spell(Token previous) {
        if (isNegativeNumber(previous)) {
            return literals.spell(
                    Numbers.of(-Numbers.toDouble(tokens.get(next++).value())));
        }
        if (opensLabel()) {
            // This compiles to nothing, but keeps LuaJ from merging the "local a" and "local b" on either side.
            return "repeat until true ::";
        }
        return switch (current.kind()) {
            case NAME, SYMBOL, END -> current.text();
            case STRAY -> "$";
            case STRING -> literals.spell(current.value());
            // There it is an error, which a string would not be.
            case NUMBER -> previous.mayEndCallee() ? "0" : literals.spell(current.value());
            case MISTAKE -> throw new IllegalArgumentException(current.text());
        };
    }

    /** Only for the first of a run of labels, since no statement may come between those that end a block. */
    private boolean opensLabel() {
        if (!current.is("::")
                || tokens.get(next).kind() != Kind.NAME
                || !tokens.get(next + 1).is("::")) {
            return false;
        }
        int before = next - 2;
        while (before >= 0 && tokens.get(before).is(";")) {
            before--;
        }
        return before >= 0 && !tokens.get(before).is("::");
    }

    private boolean isNegativeNumber(Token previous) {
        return current.is("-")
                && !previous.mayEndOperand()
                && tokens.get(next).kind() == Kind.NUMBER
                && tokens.get(next).line() == current.line()
                && !tokens.get(next + 1).is("^");
    }
}
