package dev.vicinity.lua.vm;

import org.luaj.vm2.LuaError;

/** Turns whatever Java code threw into a Lua error with a position and no Java names. */
final class JavaFaults {
    private JavaFaults() {}

    static Thrown translate(Throwable caught, Frame origin) {
        if (caught instanceof Thrown thrown) {
            return thrown;
        }
        Throwable fault = caught.getClass() == LuaError.class && caught.getCause() != null ? caught.getCause() : caught;
        if (fault.getCause() instanceof Thrown fromNestedCall) {
            return fromNestedCall;
        }
        return Thrown.at(origin, describe(fault)).causedBy(fault);
    }

    private static String describe(Throwable fault) {
        if (fault instanceof StackOverflowError) {
            return "stack overflow";
        }
        if (fault instanceof OutOfMemoryError) {
            return "not enough memory";
        }
        String message = fault.getMessage();
        Throwable cause = fault.getCause();
        if (cause != null && cause.toString().equals(message)) {
            return describe(cause);
        }
        if (message == null
                || fault instanceof NullPointerException
                || fault instanceof ClassCastException
                || fault instanceof IndexOutOfBoundsException) {
            return "internal error in a built-in function";
        }
        return message;
    }
}
