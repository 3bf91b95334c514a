package dev.vicinity.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the annotation files declare. Classes and aliases are named without "vicinity.". */
final class Annotations {
    record Parameter(String name, boolean optional, String type) {}

    record Function(List<Parameter> parameters, String returns) {}

    private static final String FOLDER = "builtin-assets/src/main/resources/dev/vicinity/builtin/annotations";

    /** The name that each module's functions are declared under, by the name that it is required as. */
    final Map<String, String> modules = new TreeMap<>();

    /** The globals, and the members of globals and of modules. */
    final Set<String> names = new TreeSet<>();

    final Map<String, Function> functions = new TreeMap<>();

    /** For each class that has fields, the rest of each one's line. Inherited fields are left out. */
    final Map<String, Map<String, String>> classes = new TreeMap<>();

    final Map<String, String> parents = new TreeMap<>();

    /** The strings that each alias allows. */
    final Map<String, List<String>> choices = new TreeMap<>();

    Annotations(String text) {
        all(text, "^  \\[\"(@builtin::.+)\"] = \"(\\w+)\\.lua\"").forEach(m -> modules.put(m.group(1), m.group(2)));
        all(text, "^([\\w.]+) = ").forEach(m -> names.add(m.group(1)));
        for (MatchResult function : all(text, "((?:^---.*\n)+)function ([\\w.]+)\\(.*\\) end$")) {
            List<Parameter> parameters = new ArrayList<>();
            all(function.group(1), "@param ([\\w.]+)(\\??) (\\S+)")
                    .forEach(m ->
                            parameters.add(new Parameter(m.group(1), !m.group(2).isEmpty(), m.group(3))));
            functions.put(
                    function.group(2),
                    new Function(parameters, String.join(" ", found(function.group(1), "@return (\\S+)"))));
        }
        names.addAll(functions.keySet());
        for (MatchResult type :
                all(text, "@class .*?vicinity\\.(\\w+)(?:: vicinity\\.(\\w+))?\n((?:---@field .*\n)+)")) {
            Map<String, String> fields = new LinkedHashMap<>();
            all(type.group(3), "@field (\\w+)\\?? (.*)").forEach(m -> fields.put(m.group(1), m.group(2)));
            classes.put(type.group(1), fields);
            parents.put(type.group(1), type.group(2));
        }
        all(text, "@alias vicinity\\.(\\w+)(.*\n(?:---\\|.*\n)*)")
                .forEach(m -> choices.put(m.group(1), found(m.group(2), "\"([^\"]+)\"")));
    }

    static String text() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(Page.REPOSITORY.resolve(FOLDER))) {
            for (Path file : files.sorted().toList()) {
                text.append(Files.readString(file)).append('\n');
            }
        }
        return text.toString();
    }

    /** Its own fields, or none if there is no such class. */
    Map<String, String> fields(String type) {
        return classes.getOrDefault(type, Map.of());
    }

    static List<MatchResult> all(String text, String pattern) {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .toList();
    }

    static List<String> found(String text, String pattern) {
        return all(text, pattern).stream().map(match -> match.group(1)).toList();
    }
}
