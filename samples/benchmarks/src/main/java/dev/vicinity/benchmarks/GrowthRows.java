package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.probe.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import dev.vicinity.benchmarks.probe.MovingSources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/** The rows that measure Vicinity against itself as the world or the crowd grows. */
final class GrowthRows {
    private GrowthRows() {}

    static List<Line> size(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures both = runner.measure(Probe.SIZES, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                pair.line("the same flight, CPU per entity", both.get("large"), both.get("small"), Line::time, 1.2),
                pair.line("the same flight, memory", both.get("largeMemory"), both.get("smallMemory"), Line::size, 1.2),
                pair.line("opening", both.get("largeOpening"), both.get("smallOpening"), Line::time, 1.5));
    }

    static List<Line> huge(ProbeRunner runner, Mix mix) throws Exception {
        Pair pair = new Pair(new Land(mix, runner.scale.large(), true), new Land(mix, runner.scale.medium(), true));
        Figures medium = runner.measure(Probe.BUILD, pair.small());
        Figures large = runner.measure(Probe.BUILD, pair.large());
        List<Line> lines = new ArrayList<>();
        for (String phase : List.of("add", "derive", "bake")) {
            lines.add(pair.line(
                    "in 256 MB: " + phase + ", CPU per entity",
                    large.get(phase) / pair.large().entities(),
                    medium.get(phase) / pair.small().entities(),
                    Line::time,
                    Line.ABOUT));
        }
        lines.add(pair.line(
                "in 256 MB: fly across, CPU per entity",
                runner.measure(Probe.CROSSING, pair.large()).get("all"),
                runner.measure(Probe.CROSSING, pair.small()).get("all"),
                Line::time,
                Line.ABOUT));
        return lines;
    }

    static List<Line> sources(ProbeRunner runner, Mix mix) throws Exception {
        Land land = new Land(mix, MovingSources.ROOM * runner.scale.small(), false);
        double few = runner.stepWithSources(10, land);
        double many = runner.stepWithSources(100, land);
        return List.of(new Line(
                "CPU in a step, per moving source",
                text("%s with 100; %s with 10", time(many / 100), time(few / 10)),
                many / few / 10,
                Line.ABOUT));
    }

    static List<Line> save(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures both = runner.measure(Probe.SAVES, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                pair.line(
                        "a save of 100 changed groups, size",
                        both.get("largeBytes"),
                        both.get("smallBytes"),
                        Line::size,
                        1),
                pair.line(
                        "a save of 100 changed groups, time",
                        both.get("large"),
                        both.get("small"),
                        Line::time,
                        Line.ABOUT));
    }

    static List<Line> panel(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures all = runner.measure(Probe.PANEL, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                new Line(
                        "a frame with the panel closed, CPU",
                        time(all.get("closed")) + "; with none " + time(all.get("none")),
                        all.get("closed") / all.get("none"),
                        Line.ABOUT),
                new Line(
                        "a frame with the panel closed, added allocation",
                        text("%,.1f B; with none %,.1f B", all.get("closedBytes"), all.get("noneBytes")),
                        all.get("closedBytes") - all.get("noneBytes"),
                        0),
                pair.line(
                        "a frame with the panel open, CPU",
                        all.get("large"),
                        all.get("small"),
                        Line::time,
                        Line.ABOUT));
    }

    private record Pair(Land large, Land small) {
        Line line(String measure, double inLarge, double inSmall, DoubleFunction<String> unit, double limit) {
            return new Line(
                    measure,
                    text(
                            "%s in %,d; %s in %,d",
                            unit.apply(inLarge), large.entities(), unit.apply(inSmall), small.entities()),
                    inLarge / inSmall,
                    limit);
        }
    }
}
