package dev.vicinity.lua.compiler;

/** Source text that does not compile, with the message {@code "file:line: problem"}. */
public final class SyntaxError extends RuntimeException {
    SyntaxError(String message, Exception cause) {
        super(message, cause);
    }
}
