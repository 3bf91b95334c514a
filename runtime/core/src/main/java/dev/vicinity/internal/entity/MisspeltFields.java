package dev.vicinity.internal.entity;

import dev.vicinity.internal.text.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The keys that scripts have set on components, which are no fields and look like slips for one. */
public final class MisspeltFields {
    public record Misspelling(String type, String key, String field) {}

    /** How many keys of a type, and how many slips, are remembered. A script may use a component as a map. */
    private static final int MOST_KEPT = 1000;

    /** What tells apart names that are meant to be alike: "_health", "health0", "posX" and "posY". */
    private static final Pattern VARIANT = Pattern.compile("^_+|[_0-9]+$|(?<=[a-z])[XYZ]$|_[xyz]$");

    private final Map<String, Set<String>> seen = new HashMap<>();
    private final Set<Misspelling> found = new LinkedHashSet<>();

    MisspeltFields() {}

    public void note(String type, String key, Set<String> fields) {
        Set<String> keys = seen.computeIfAbsent(type, unused -> new HashSet<>());
        if (keys.size() == MOST_KEPT) {
            keys.clear();
        }
        if (found.size() < MOST_KEPT && keys.add(key)) {
            fields.stream()
                    .filter(field -> Spelling.isSlip(key, field) && !isVariant(key, field))
                    .findFirst()
                    .ifPresent(field -> found.add(new Misspelling(type, key, field)));
        }
    }

    public List<Misspelling> all() {
        return List.copyOf(found);
    }

    private static boolean isVariant(String key, String field) {
        return VARIANT.matcher(key).replaceAll("").equals(VARIANT.matcher(field).replaceAll(""));
    }
}
