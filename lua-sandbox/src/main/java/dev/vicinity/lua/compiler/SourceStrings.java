package dev.vicinity.lua.compiler;

import dev.vicinity.lua.compiler.Token.Kind;
import dev.vicinity.lua.value.Utf8;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaString;

/** The strings that source text spells out, for finding the files that a script may name without running it. */
public final class SourceStrings {
    /** Stands for a part that is only known at run time. */
    public static final String UNKNOWN = "\0";

    private static final Set<String> WITHIN_AN_OPERAND = Set.of(".", ":", "+", "-", "*", "/", "%", "^", "#");

    /**
     * A literal, or a chain of {@code ..} with literals in it.
     *
     * @param receiver the function that it is the first argument of, or what it is assigned to, with its dots; or else empty
     * @param guarded whether a {@code pcall} or an {@code xpcall} comes before it on its line
     */
    public record Phrase(String text, String receiver, boolean guarded, int line) {}

    private final List<Token> tokens;

    /** Throws a {@link SyntaxError} if it does not compile. */
    public SourceStrings(LuaString source, String file) {
        SourceCompiler.compile(source, file);
        tokens = Lexer.tokens(source);
    }

    /** How often a variable or a field of this name comes up. */
    public long uses(String name) {
        return tokens.stream()
                .filter(token -> token.kind() == Kind.NAME && token.text().equals(name))
                .count();
    }

    public List<Phrase> phrases() {
        List<Phrase> phrases = new ArrayList<>();
        BitSet chained = new BitSet();
        int guardedLine = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.kind() == Kind.NAME
                    && (token.text().equals("pcall") || token.text().equals("xpcall"))) {
                guardedLine = token.line();
            } else if (token.kind() == Kind.STRING && !chained.get(i)) {
                phrases.add(
                        new Phrase(chainFrom(i, chained), receiverOf(i), token.line() == guardedLine, token.line()));
            }
        }
        return phrases;
    }

    private String chainFrom(int first, BitSet chained) {
        if (tokens.get(first - 1).mayEndCallee()) {
            return textAt(first);
        }
        StringBuilder text = new StringBuilder(tokens.get(first - 1).is("..") ? UNKNOWN : "");
        for (int at = first; ; at++) {
            if (tokens.get(at).kind() == Kind.STRING) {
                chained.set(at);
                text.append(textAt(at++));
            } else {
                text.append(UNKNOWN);
                at = endOfOperand(at);
            }
            if (!tokens.get(at).is("..")) {
                return text.toString();
            }
        }
    }

    private int endOfOperand(int start) {
        int depth = 0;
        for (int at = start; ; at++) {
            Token token = tokens.get(at);
            boolean isPart = token.kind() == Kind.SYMBOL
                    ? WITHIN_AN_OPERAND.contains(token.text())
                    : token.kind() == Kind.STRING || !tokens.get(at - 1).mayEndOperand();
            if (token.is("(") || token.is("[") || token.is("{")) {
                depth++;
            } else if (depth > 0) {
                depth -= token.is(")") || token.is("]") || token.is("}") ? 1 : 0;
            } else if (!isPart || token.kind() == Kind.END) {
                return at;
            }
        }
    }

    private String receiverOf(int string) {
        int at = string - 1;
        if (at > 0 && (tokens.get(at).is("(") || tokens.get(at).is("="))) {
            at--;
        }
        Deque<String> names = new ArrayDeque<>();
        for (; tokens.get(at).kind() == Kind.NAME; at -= 2) {
            names.push(tokens.get(at).text());
            if (at < 2 || !(tokens.get(at - 1).is(".") || tokens.get(at - 1).is(":"))) {
                break;
            }
        }
        return String.join(".", names);
    }

    private String textAt(int index) {
        return Utf8.decode(tokens.get(index).value().checkstring());
    }
}
