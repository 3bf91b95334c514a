package dev.vicinity.internal.component;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Checks of one field's value, for the schemas of built-in types. */
public final class Checks {
    public static final Consumer<Object> TEXT = expecting("a string", String.class::isInstance);
    public static final Consumer<Object> FLAG = expecting("a boolean", Boolean.class::isInstance);
    public static final Consumer<Object> NOT_NEGATIVE = number("a number of 0 or more", n -> n >= 0);
    public static final Consumer<Object> POSITIVE = number("a number above 0", n -> n > 0);
    public static final Consumer<Object> COUNT =
            number("a whole number of 1 or more", n -> n >= 1 && n == Math.rint(n));

    record Choice(String kind, List<String> names) implements Consumer<Object> {
        @Override
        public void accept(Object name) {
            TEXT.accept(name);
            if (!names.contains((String) name)) {
                throw InputException.unknown(kind, (String) name, names);
            }
        }
    }

    private Checks() {}

    public static Consumer<Object> number(String what, DoublePredicate test) {
        return expecting(what, value -> value instanceof Double number && test.test(number));
    }

    public static Consumer<Object> between(double least, double most) {
        return number(
                "a number from " + Values.describe(least) + " to " + Values.describe(most),
                n -> n >= least && n <= most);
    }

    public static Consumer<Object> whole(double least, double most) {
        return number(
                "a whole number from " + Values.describe(least) + " to " + Values.describe(most),
                n -> n >= least && n <= most && n == Math.rint(n));
    }

    public static Consumer<Object> oneOf(String kind, List<String> names) {
        return new Choice(kind, names);
    }

    public static Consumer<Object> arrayOf(String what, Consumer<Object> item) {
        return value -> {
            if (!(value instanceof Table table)
                    || IntStream.range(0, table.size())
                            .anyMatch(i -> !table.keyAt(i).equals(i + 1.0))) {
                throw InputException.expected(what, value);
            }
            for (int i = 0; i < table.size(); i++) {
                try {
                    item.accept(table.valueAt(i));
                } catch (InputException e) {
                    throw e.at(i);
                }
            }
        };
    }

    /** A table with the fields of a schema. */
    public static Consumer<Object> table(Schema schema) {
        return expecting("a table", Table.class::isInstance).andThen(value -> schema.check((Table) value));
    }

    private static Consumer<Object> expecting(String what, Predicate<Object> test) {
        return value -> {
            if (!test.test(value)) {
                throw InputException.expected(what, value);
            }
        };
    }
}
