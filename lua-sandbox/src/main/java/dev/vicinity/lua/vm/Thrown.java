package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;

/** A Lua error in its final form: its value is what {@code pcall} returns. */
public final class Thrown extends LuaError {
    private static final Pattern HAS_POSITION = Pattern.compile("[^\n]*?:\\d+: ");

    private final LuaValue value;
    final @Nullable Frame origin;

    Thrown(LuaValue value, @Nullable Frame origin) {
        super("");
        this.value = value;
        this.origin = origin;
    }

    static Thrown at(Frame origin, String message) {
        return new Thrown(Utf8.encode(origin.nearestPosition() + message), origin);
    }

    Thrown causedBy(Throwable reason) {
        cause = reason;
        return this;
    }

    /** This error as a string that begins with a position, given its value as text. */
    public Thrown asMessage(String text) {
        boolean placed = origin == null || HAS_POSITION.matcher(text).lookingAt();
        Thrown message = origin == null || placed ? new Thrown(Utf8.encode(text), origin) : at(origin, text);
        message.cause = cause;
        return message;
    }

    /** To be read where the error is caught, before its callers go on. */
    public String luaTraceback() {
        return Traceback.from(origin);
    }

    @Override
    public LuaValue getMessageObject() {
        return value;
    }

    @Override
    public String getMessage() {
        return value.isstring()
                ? Utf8.decode(Numerals.asString(value))
                : "(error object is a " + value.typename() + " value)";
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
