package dev.vicinity.benchmarks.meter;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a probe measured, by name, with a value for each round. Times are in nanoseconds, and sizes in bytes. */
public record Figures(Map<String, double[]> rounds) {
    public Figures() {
        this(new HashMap<>());
    }

    /** The median over the rounds. */
    public double get(String name) {
        return Ratio.of(Arrays.stream(values(name))).median();
    }

    /** The highest of the rounds. */
    public double most(String name) {
        return Arrays.stream(values(name)).max().orElseThrow();
    }

    /** How many rounds there were. */
    public int count(String name) {
        return values(name).length;
    }

    /** One figure over another of the same round, so that what slows a whole round cancels out. */
    public Ratio ratio(String name, String comparedWith) {
        double[] above = values(name);
        double[] below = values(comparedWith);
        return Ratio.of(IntStream.range(0, above.length)
                .mapToDouble(round -> above[round] / below[below.length == 1 ? 0 : round]));
    }

    public Figures put(String name, double value) {
        rounds.put(name, new double[] {value});
        return this;
    }

    /** Takes all of another's figures, each under a name that begins with the prefix. */
    public Figures putAll(String prefix, Figures other) {
        other.rounds.forEach((name, values) -> rounds.put(prefix + name, values));
        return this;
    }

    /** The figures whose names begin with a prefix, without that. */
    public Figures part(String prefix) {
        Figures part = new Figures();
        rounds.forEach((name, values) -> {
            if (name.startsWith(prefix)) {
                part.rounds.put(name.substring(prefix.length()), values);
            }
        });
        return part;
    }

    /** Joins rounds, of which {@link #get} then gives the median. */
    public static Figures median(List<Figures> rounds) {
        Figures all = new Figures();
        for (String name : rounds.get(0).rounds.keySet()) {
            all.rounds.put(
                    name, rounds.stream().mapToDouble(round -> round.get(name)).toArray());
        }
        return all;
    }

    private double[] values(String name) {
        return requireNonNull(rounds.get(name), name);
    }
}
