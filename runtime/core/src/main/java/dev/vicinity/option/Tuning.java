package dev.vicinity.option;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Numbers that a designer has chosen for the world, for layers and for sources. It is immutable. */
public final class Tuning {
    /** Whose number it is. */
    public enum Scope {
        /** The world's settings. */
        WORLD(
                "world",
                List.of(
                        "loadRadius",
                        "unloadRadius",
                        "unloadFactor",
                        "proxyRadius",
                        "proxyUnloadRadius",
                        "budget",
                        "budgetMs",
                        "memoryLimit",
                        "uploadBytes",
                        "activateRadius",
                        "deactivateRadius",
                        "cooldown")),
        /** Those of one layer. */
        LAYER(
                "layers",
                List.of(
                        "loadRadius",
                        "unloadRadius",
                        "activateRadius",
                        "deactivateRadius",
                        "cooldown",
                        "minRadius",
                        "zoomMin",
                        "zoomMax")),
        /** Those of all sources with one name. */
        SOURCE(
                "sources",
                List.of("loadRadius", "unloadRadius", "activateRadius", "deactivateRadius", "lookAhead", "nearRadius"));

        private final String section;

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> fields;

        Scope(String section, List<String> fields) {
            this.section = section;
            this.fields = fields;
        }

        /** Its key in a tuning file. */
        public String section() {
            return section;
        }

        /** The names of its numbers. */
        public List<String> fields() {
            return fields;
        }
    }

    /** One number. The world's name is empty, and a source's stands for every source of that name. */
    public record Knob(Scope scope, String name, String field) {
        /** Refuses a field that its scope does not have. */
        public Knob {
            if (!scope.fields().contains(field)) {
                throw InputException.unknown("field", field, scope.fields());
            }
        }

        /** A number of the world. */
        public static Knob world(String field) {
            return new Knob(Scope.WORLD, "", field);
        }

        /** A number of a layer. */
        public static Knob layer(String name, String field) {
            return new Knob(Scope.LAYER, name, field);
        }

        /** A number of the sources with a name. */
        public static Knob source(String name, String field) {
            return new Knob(Scope.SOURCE, name, field);
        }

        /** Whether it can be left unnamed. */
        public boolean canBeHandedBack() {
            return !List.of("unloadFactor", "budget", "budgetMs", "memoryLimit", "uploadBytes")
                    .contains(field);
        }

        /** Another number of the same world, layer or source. */
        public Knob beside(String other) {
            return new Knob(scope, name, other);
        }
    }

    /** What a tuning file or a script writes for a number that is handed back. */
    public static final String INHERIT = "inherit";

    private static final Comparator<Knob> ORDER = Comparator.comparing(Knob::scope)
            .thenComparing(Knob::name)
            .thenComparing(knob -> knob.scope().fields().indexOf(knob.field()));

    /** Each inner radius or lower end, and the number that must not lie below it. */
    private static final Map<String, String> BANDS = Map.of(
            "loadRadius",
            "unloadRadius",
            "proxyRadius",
            "proxyUnloadRadius",
            "activateRadius",
            "deactivateRadius",
            "minRadius",
            "loadRadius",
            "zoomMin",
            "zoomMax");

    /** Leaves every number as it is. */
    public static final Tuning EMPTY = new Tuning(new TreeMap<>(ORDER));

    private final NavigableMap<Knob, Optional<Double>> values;

    private Tuning(NavigableMap<Knob, Optional<Double>> values) {
        this.values = values;
    }

    /** The value is checked as {@link Settings} checks the setting of that name. */
    public Tuning with(Knob knob, double value) {
        switch (knob.field()) {
            case "budget" -> Limits.count(value, knob.field());
            case "unloadFactor" -> new Settings().unloadFactor(value);
            case "zoomMin", "zoomMax" -> Limits.finite(value, knob.field());
            default -> Limits.notNegative(value, knob.field());
        }
        return changed(copy -> copy.put(knob, Optional.of(value)));
    }

    /** Hands a number back, so that it follows, is inherited or sets no limit, whatever a script named. */
    public Tuning inheriting(Knob knob) {
        if (!knob.canBeHandedBack()) {
            throw InputException.expected("a number", INHERIT).in(knob.field());
        }
        return changed(copy -> copy.put(knob, Optional.empty()));
    }

    /** Leaves a number as it is. */
    public Tuning without(Knob knob) {
        return changed(copy -> copy.remove(knob));
    }

    /** These numbers, with the other's in their place. A radius that one of the other's has passed is left out. */
    public Tuning overlaidWith(Tuning other) {
        Tuning both = changed(copy -> copy.putAll(other.values));
        return both.changed(copy ->
                copy.keySet().removeIf(knob -> !other.has(knob) && both.isOutOfOrder(knob) && !isOutOfOrder(knob)));
    }

    /** Those that it sets or hands back: the world's, then the layers' and the sources' by name. */
    public Set<Knob> knobs() {
        return Collections.unmodifiableSet(values.keySet());
    }

    /** Whether it sets a number or hands it back. */
    public boolean has(Knob knob) {
        return values.containsKey(knob);
    }

    /** Null if it leaves the number as it is, or hands it back. */
    public @Nullable Double get(Knob knob) {
        return values.getOrDefault(knob, Optional.empty()).orElse(null);
    }

    /** Whether it leaves every number as it is. */
    public boolean isEmpty() {
        return values.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuning tuning && values.equals(tuning.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return "Tuning" + values;
    }

    private boolean isOutOfOrder(Knob knob) {
        return BANDS.entrySet().stream()
                .filter(band ->
                        band.getKey().equals(knob.field()) || band.getValue().equals(knob.field()))
                .filter(band -> knob.scope().fields().contains(band.getKey()))
                .anyMatch(band -> {
                    Double inner = get(knob.beside(band.getKey()));
                    Double outer = get(knob.beside(band.getValue()));
                    return inner != null
                            && outer != null
                            && (outer > 0 || band.getValue().equals("zoomMax"))
                            && outer < inner;
                });
    }

    private Tuning changed(Consumer<Map<Knob, Optional<Double>>> change) {
        NavigableMap<Knob, Optional<Double>> copy = new TreeMap<>(values);
        change.accept(copy);
        return new Tuning(copy);
    }
}
