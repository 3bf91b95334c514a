package dev.vicinity.docs;

import static dev.vicinity.docs.Annotations.all;
import static dev.vicinity.docs.Annotations.found;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds where the annotations differ from the bindings, and the reference from the annotations. */
final class ApiComparison {
    /** An annotated class, where the bindings list its fields, and the heading that the reference has them under. */
    record Row(String type, String binding, String heading) {}

    /** Declared for the editor, and described on the page about the language. */
    private static final Pattern OF_THE_LANGUAGE =
            Pattern.compile("(os|debug|package|vfs|json|require|unpack|loadstring)(\\..*)?");

    private final List<Row> rows;
    private final Bound bound;
    private final Annotations annotations;
    private final String reference;
    private final List<String> differences = new ArrayList<>();

    private ApiComparison(List<Row> rows, Bound bound, Annotations annotations, String reference) {
        this.rows = rows;
        this.bound = bound;
        this.annotations = annotations;
        this.reference = reference;
    }

    /** {@code otherWords} are those that the reference may set as code though no annotation declares them. */
    static List<String> differences(
            List<Row> rows, Bound bound, Annotations annotations, String reference, List<String> otherWords) {
        ApiComparison comparison = new ApiComparison(rows, bound, annotations, reference);
        comparison.bindings();
        comparison.results();
        comparison.referenceCalls();
        comparison.referenceFields(otherWords);
        return comparison.differences;
    }

    private void bindings() {
        same("modules", "bindings", bound.modules, annotations.modules.keySet());
        same("names", "bindings", bound.names, annotations.names);
        within(
                "classes",
                "annotations",
                annotations.classes.keySet(),
                "test's rows",
                rows.stream().map(Row::type).toList());
        within(
                "tables",
                "bindings",
                bound.tables.keySet(),
                "test's rows",
                rows.stream().map(Row::binding).toList());
        for (Row row : rows) {
            if (!row.binding().equals("-")) {
                Set<String> fields =
                        new TreeSet<>(annotations.fields(row.type()).keySet());
                String parent = annotations.parents.get(row.type());
                // A built-in component's "entity" is no field of its type.
                if (parent != null && !parent.equals("Builtin")) {
                    fields.addAll(annotations.fields(parent).keySet());
                }
                Map<String, Collection<String>> from =
                        bound.tables.containsKey(row.binding()) ? bound.tables : bound.records;
                same(row.type(), "bindings", from.getOrDefault(row.binding(), List.of()), fields);
            }
        }
        annotations.choices.forEach(
                (alias, strings) -> same(alias, "bindings", bound.choices.getOrDefault(alias, strings), strings));
    }

    /** A call or a field that gives a record must be annotated with that record's class. */
    private void results() {
        annotations.functions.forEach((name, function) -> result(name, name, function.returns()));
        for (Row row : rows) {
            annotations
                    .fields(row.type())
                    .forEach((field, type) -> result(row.type() + "." + field, row.binding() + "." + field, type));
        }
    }

    private void result(String name, String place, String type) {
        String real = bound.results.get(place);
        if (real != null) {
            String expected = rows.stream()
                    .filter(row -> row.binding().equals(real))
                    .map(Row::type)
                    .findFirst()
                    .orElse(real);
            same("the type of " + name, "bindings", List.of(expected), found(type, "vicinity\\.(\\w+)"));
        }
    }

    private void referenceCalls() {
        List<String> declared = annotations.names.stream()
                .filter(name -> !OF_THE_LANGUAGE.matcher(name).matches())
                .filter(name -> name.contains(".") || annotations.functions.containsKey(name))
                .filter(name -> annotations.names.stream().noneMatch(other -> other.startsWith(name + ".")))
                .toList();
        within("names", "annotations", declared, "reference", found(reference, "`([\\w.]+)"));
        for (MatchResult call : all(reference, "`([\\w.]+)\\(([^`]*)\\)`")) {
            Annotations.Function function = annotations.functions.get(call.group(1));
            if (function != null) {
                signature(call.group(1), call.group(2), function.parameters());
            }
        }
    }

    /** The reference writes an argument as its name or as its options in braces, and "?" after an optional one. */
    private void signature(String call, String written, List<Annotations.Parameter> parameters) {
        List<MatchResult> arguments = all(written, "(?:\\{([^}]*)}|([\\w.]+))(\\??)");
        if (arguments.size() != parameters.size()) {
            differences.add(call + ": the reference has " + arguments.size() + " arguments");
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            MatchResult argument = arguments.get(i);
            Annotations.Parameter parameter = parameters.get(i);
            if (argument.group(1) == null) {
                same(call, "reference", List.of(argument.group(2)), List.of(parameter.name()));
            } else {
                String type = String.join("", found(parameter.type(), "^vicinity\\.(\\w+)"));
                same(
                        call,
                        "reference",
                        found(argument.group(1), "(\\w+)"),
                        annotations.fields(type).keySet());
            }
            if (argument.group(3).isEmpty() == parameter.optional()) {
                differences.add(call + ": " + parameter.name() + " is optional in one place only");
            }
        }
    }

    private void referenceFields(List<String> otherWords) {
        for (Row row : rows) {
            String section = String.join("", found(reference, "(?s)^#+ " + row.heading() + "\n(.*?)^#"));
            within(row.type(), "annotations", annotations.fields(row.type()).keySet(), "reference", words(section));
        }
        List<String> known = new ArrayList<>(otherWords);
        known.addAll(found(String.join(" ", annotations.names), "(\\w+)"));
        known.addAll(annotations.modules.values());
        annotations.classes.values().forEach(fields -> known.addAll(fields.keySet()));
        annotations.functions.values().forEach(f -> f.parameters().forEach(parameter -> known.add(parameter.name())));
        within("words", "reference", words(reference), "annotations", known);
    }

    /** The identifiers that are set as code, apart from strings, asset names and file endings. */
    private static List<String> words(String markdown) {
        String code = String.join("\n", found(markdown, "`([^`]+)`")).replaceAll("(?m)\"[^\"]*\"|^[@.].*", "");
        return found(code, "\\b([A-Za-z_]\\w*)");
    }

    private void same(String what, String place, Collection<String> there, Collection<String> annotated) {
        within(what, place, there, "annotations", annotated);
        within(what, "annotations", annotated, place, there);
    }

    private void within(String what, String place, Collection<String> names, String other, Collection<String> others) {
        names.stream()
                .distinct()
                .filter(name -> !others.contains(name))
                .forEach(name -> differences.add(what + ": " + name + " is in the " + place + ", not the " + other));
    }
}
