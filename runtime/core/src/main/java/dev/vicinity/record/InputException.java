package dev.vicinity.record;

import dev.vicinity.internal.text.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call was refused for its input and changed nothing. The message gives the path to the value and the cause. */
public sealed class InputException extends IllegalArgumentException
        permits DamagedFileException, IncompatibleFileException {
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final int STEPS_SHOWN_AT_EACH_END = 8;

    private final transient List<Object> path = new ArrayList<>();
    private final String problem;

    /** The problem is a phrase with no full stop, to follow the value's path. */
    public InputException(String problem) {
        this.problem = problem;
    }

    /** Refuses a value, saying what was wanted in its place. */
    public static InputException expected(String what, @Nullable Object got) {
        return new InputException("expected " + what + ", got " + Values.describe(got));
    }

    /** Refuses a name of some kind ("field", "store") and offers a known one that is near, or else lists them. */
    public static InputException unknown(String kind, String name, Collection<String> known) {
        return new InputException(
                "unknown " + kind + " " + Values.describe(name) + Spelling.advice(name, known, Values::describe));
    }

    /** Says that the value lay under this field name or table key. */
    public InputException in(Object key) {
        path.add(0, key);
        return this;
    }

    /** Says that the value lay at this index, counted from 0, of a list. */
    public InputException at(int index) {
        return in(index);
    }

    /** The message, for a language whose lists start at {@code firstIndex}. */
    public String describe(int firstIndex) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < path.size(); i++) {
            Object step = path.get(i);
            if (i >= STEPS_SHOWN_AT_EACH_END && i < path.size() - STEPS_SHOWN_AT_EACH_END) {
                text.append(i == STEPS_SHOWN_AT_EACH_END ? "(...)" : "");
            } else if (step instanceof Integer index) {
                text.append('[').append(index + firstIndex).append(']');
            } else if (step instanceof String name && IDENTIFIER.matcher(name).matches()) {
                text.append(i == 0 ? "" : ".").append(name);
            } else {
                text.append('[').append(Values.describe(step)).append(']');
            }
        }
        return path.isEmpty() ? problem : text + ": " + problem;
    }

    @Override
    public String getMessage() {
        return describe(0);
    }
}
