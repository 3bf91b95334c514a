package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a probe measured, by name. Times are in nanoseconds, and sizes in bytes. */
public record Figures(Map<String, Double> values) {
    Figures() {
        this(new HashMap<>());
    }

    public double get(String name) {
        return requireNonNull(values.get(name), name);
    }

    Figures put(String name, double value) {
        values.put(name, value);
        return this;
    }

    /** Each figure's median over the rounds. */
    static Figures median(List<Figures> rounds) {
        Figures medians = new Figures();
        for (String name : rounds.get(0).values.keySet()) {
            double[] sorted = rounds.stream()
                    .mapToDouble(round -> round.get(name))
                    .sorted()
                    .toArray();
            medians.put(name, sorted[sorted.length / 2]);
        }
        return medians;
    }
}
