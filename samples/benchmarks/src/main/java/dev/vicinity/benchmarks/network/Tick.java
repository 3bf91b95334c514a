package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.meter.Figures;
import java.util.List;
import java.util.function.ToLongFunction;

/** One tick of a server: its nanoseconds by the clock and of its thread's CPU, and whether a checkpoint was under way before it and after. */
record Tick(long wall, long cpu, boolean checkpointBefore, boolean checkpointAfter) {
    static Tick parse(String line) {
        String[] words = line.split(" ", -1);
        return new Tick(
                Long.parseLong(words[0]),
                Long.parseLong(words[1]),
                Boolean.parseBoolean(words[2]),
                Boolean.parseBoolean(words[3]));
    }

    String line() {
        return wall + " " + cpu + " " + checkpointBefore + " " + checkpointAfter;
    }

    boolean isInCheckpoint() {
        return checkpointBefore || checkpointAfter;
    }

    static double mean(List<Tick> ticks, ToLongFunction<Tick> time) {
        return ticks.stream().mapToLong(time).average().orElse(Double.NaN);
    }

    static Figures figures(List<Tick> ticks) {
        return new Figures()
                .put("ticks", ticks.size())
                .put("wall99", percentile(ticks, Tick::wall, 0.99))
                .put("wall50", percentile(ticks, Tick::wall, 0.5))
                .put("cpu99", percentile(ticks, Tick::cpu, 0.99))
                .put("cpu", mean(ticks, Tick::cpu));
    }

    private static double percentile(List<Tick> ticks, ToLongFunction<Tick> time, double share) {
        return (double) ticks.stream().mapToLong(time).sorted().toArray()[(int) Math.ceil(share * ticks.size()) - 1];
    }
}
