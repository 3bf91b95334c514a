package dev.vicinity.lua.compiler;

import org.luaj.vm2.LuaValue;

/**
 * One token of source text.
 *
 * @param text as an error quotes it, with a char for each byte. For a mistake, the whole message
 * @param value that of a string or a number, and otherwise nil
 * @param line the line on which it ends
 */
record Token(Kind kind, String text, LuaValue value, int line) {
    enum Kind {
        NAME,
        /** A keyword, an operator or punctuation. */
        SYMBOL,
        /** A byte that begins no token. */
        STRAY,
        STRING,
        NUMBER,
        END,
        /** Ends the tokens in place of {@link #END}. It is reported only if no error comes before it. */
        MISTAKE
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    /** Whether a string after this would be taken as the argument of a call. */
    boolean mayEndCallee() {
        return kind == Kind.NAME || kind == Kind.STRING || is(")") || is("]") || is("}");
    }

    boolean mayEndOperand() {
        return mayEndCallee()
                || kind == Kind.NUMBER
                || is("nil")
                || is("true")
                || is("false")
                || is("...")
                || is("end");
    }

    String quoted() {
        if (kind == Kind.END) {
            return "<eof>";
        }
        boolean unprintable = kind == Kind.STRAY && (text.charAt(0) < ' ' || text.charAt(0) > '~');
        return unprintable ? "char(" + (int) text.charAt(0) + ")" : "'" + text + "'";
    }
}
