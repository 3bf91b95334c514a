package dev.vicinity.internal.text;

import java.util.List;
import java.util.stream.Stream;

/** The names of the fields that a record has in both Lua and JSON. */
public final class RecordFields {
    /** Those of what a copy of a prefab changes in a child. */
    public static final List<String> OF_AN_OVERRIDE = List.of(
            "name",
            "position",
            "rotation",
            "scale",
            "components",
            "attributes",
            "children",
            "onGround",
            "key",
            "without");

    public static final List<String> OF_A_RECORD = with(OF_AN_OVERRIDE, "prefab", "overrides");

    private RecordFields() {}

    public static List<String> with(List<String> fields, String... more) {
        return Stream.concat(fields.stream(), Stream.of(more)).toList();
    }
}
