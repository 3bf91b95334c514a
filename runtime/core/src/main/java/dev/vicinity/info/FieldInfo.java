package dev.vicinity.info;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field of a component.
 *
 * @param value what it holds now, which may be its default
 * @param isSet whether the component stores a value of its own
 * @param kinds what it may hold. A field of a game's own type takes every kind but a choice
 * @param choices the words that it takes, if it is a choice
 */
public record FieldInfo(String name, @Nullable Object value, boolean isSet, Set<Kind> kinds, List<String> choices) {
    /** The kinds of value that a tool has controls for. */
    public enum Kind {
        /** True or false. */
        FLAG,
        /** Perhaps only within a range. */
        NUMBER,
        /** Any string. */
        TEXT,
        /** One of a few words. */
        CHOICE,
        /** As text, or as a table of channels. */
        COLOUR,
        /** A table of x, y and z. */
        VECTOR,
        /** A reference. */
        ENTITY,
        /** Any other table. */
        TABLE
    }
}
