package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/** The rows that measure Vicinity against itself as the world or the crowd grows. */
final class GrowthRows {
    /** How much more a large world may cost than a small one. */
    private static final double SAME = 1.1;

    /** A land of this many times the small one's cells has room for ten rows of ten sources. */
    private static final int ROOM_FOR_SOURCES = 4;

    private GrowthRows() {}

    /**
     * The flight with its far field in worlds of 10 million and of 100,000 entities, by turns. Memory is the heap and
     * direct memory that the world holds after a lap, without SQLite's native cache. Opening is {@code open} by the
     * clock, with the file in the system's cache.
     */
    static List<Line> size(ProbeRunner runner, Mix mix) throws Exception {
        return againstSmall(runner, new Land(mix, runner.scale.large(), true));
    }

    /**
     * Bakes 100 million entities as {@code huge} does, and compares that world with one of 100,000 as {@code size}
     * does. Running out of heap is a miss.
     */
    static List<Line> vast(ProbeRunner runner, Mix mix) throws Exception {
        Land land = new Land(mix, 10 * runner.scale.large(), true);
        String measure = text("a bake of %,d entities in 256 MB, failures", land.entities());
        runner.checkRoomFor(land);
        Figures built;
        try {
            built = runner.measure(Probe.BUILD, land);
        } catch (OutOfHeapException e) {
            return List.of(Line.outOfHeap(measure));
        }
        List<Line> lines = new ArrayList<>(List.of(new Line(
                measure,
                text(
                        "CPU to add %s, to derive %s, to bake %s; a file of %s",
                        time(built.get("add")),
                        time(built.get("derive")),
                        time(built.get("bake")),
                        Line.size(built.get("bytes"))),
                0,
                0)));
        lines.addAll(againstSmall(runner, land));
        return lines;
    }

    private static List<Line> againstSmall(ProbeRunner runner, Land large) throws Exception {
        Figures both = runner.measure(Probe.SIZES, large);
        Pair pair = new Pair(large, new Land(large.mix(), runner.scale.small(), true));
        return List.of(
                pair.line("the same flight, frame thread's CPU per entity", both, "frame", Line::time, SAME),
                pair.line("the same flight, CPU per entity on all threads", both, "all", Line::time, SAME),
                pair.line("the same flight, memory", both, "memory", Line::size, SAME),
                pair.line("opening", both, "opening", Line::time, SAME));
    }

    /**
     * The CPU of {@code bake} alone, with the content already in the {@code vfs} store, by turns without
     * {@code previous} and with it. Since that release, each cell has had one record replaced, one moved and one
     * changed, and its order reversed.
     */
    static List<Line> previous(ProbeRunner runner, Mix mix) throws Exception {
        Land land = new Land(mix, runner.scale.medium(), false);
        Figures bakes = runner.measure(Probe.REBAKES, land);
        return List.of(new Line(
                "in 256 MB: a bake with `previous` and no keys, against one without",
                Line.text(
                        "%s against %s, for %,d entities",
                        Line.time(bakes.get("with")), Line.time(bakes.get("without")), land.entities()),
                bakes.ratio("with", "without"),
                2.5));
    }

    /**
     * Adds a cell at a time to the {@code vfs} store (making the records included), derives a proxy per cell and bakes,
     * once each; then flies from corner to corner of both worlds by turns. Linear means that an entity costs at most
     * 1.2 times what it does in a world a tenth of the size.
     */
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
                runner.measure(Probe.CROSSING, pair.large()),
                "all",
                Line::time,
                Line.ABOUT));
        return lines;
    }

    /**
     * The CPU of all threads in {@code step(dt)} with no budget, in a world with 10 sources and one with 100, by turns.
     * Each turn pays for the collections that fall in it, since their cost depends on how much stands. Each source
     * circles at 30 m/s over ground of its own. Linear means that a source among 100 costs at most 1.2 times one among
     * 10.
     */
    static List<Line> sources(ProbeRunner runner, Mix mix) throws Exception {
        Figures both = runner.measure(Probe.SOURCES, new Land(mix, ROOM_FOR_SOURCES * runner.scale.small(), false));
        return List.of(new Line(
                "CPU in a step, per moving source",
                threads(both, "many.") + " with 100; " + threads(both, "few.") + " with 10",
                both.ratio("many.all", "few.all"),
                Line.ABOUT));
    }

    private static String threads(Figures both, String crowd) {
        return text(
                "%s (frame %s, worker %s, collector %s)",
                time(both.get(crowd + "all")),
                time(both.get(crowd + "frame")),
                time(both.get(crowd + "worker")),
                time(both.get(crowd + "collector")));
    }

    /** Sets an attribute on 100 groups in four cells, and times {@code save} by the clock, in both worlds by turns. */
    static List<Line> save(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures both = runner.measure(Probe.SAVES, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                pair.line("a save of 100 changed groups, size", both, "bytes", Line::size, 1),
                pair.line("a save of 100 changed groups, time", both, "time", Line::time, Line.ABOUT));
    }

    /**
     * A save with an attribute set on ten groups in each of 100 cells. The patch deletes a tenth of those groups, moves
     * a tenth to the next cell, and sets another attribute on the rest. {@code restore} is timed by the clock, in the
     * three worlds by turns.
     */
    static List<Line> restore(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures all = runner.measure(Probe.RESTORES, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                pair.line("restoring 1,000 changed groups over a patch", all, "time", Line::time, Line.ABOUT),
                new Line(
                        "the same, against a restore with no patch",
                        time(all.get("large.time")) + "; with none " + time(all.get("same.time")),
                        all.ratio("large.time", "same.time"),
                        3));
    }

    /**
     * Adds and bakes two worlds in which every root has a key, opens them with no source, and times {@code byKey} by
     * the clock for a key in each of 200 random cells, in both by turns.
     */
    static List<Line> keys(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), false);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), false));
        return List.of(pair.line(
                "byKey for an entity that is away", runner.measure(Probe.KEYS, large), "time", Line::time, Line.ABOUT));
    }

    /**
     * The frame thread's CPU for the world and a jME application with a renderer that draws nothing. Closed: still
     * frames, with and without the panel by turns. Open: a circle at 100 m/s in both worlds by turns.
     */
    static List<Line> panel(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures all = runner.measure(Probe.PANEL, large);
        Pair pair = new Pair(large, new Land(mix, runner.scale.small(), true));
        return List.of(
                new Line(
                        "a frame with the panel closed, CPU",
                        time(all.get("closed")) + "; with none " + time(all.get("none")),
                        all.ratio("closed", "none"),
                        Line.ABOUT),
                new Line(
                        "a frame with the panel closed, added allocation",
                        text("%,.1f B; with none %,.1f B", all.get("closedBytes"), all.get("noneBytes")),
                        all.get("closedBytes") - all.get("noneBytes"),
                        0),
                pair.line("a frame with the panel open, CPU", all, "open", Line::time, Line.ABOUT));
    }

    private record Pair(Land large, Land small) {
        /** Of a figure that was taken in both by turns. */
        Line line(String measure, Figures both, String name, DoubleFunction<String> unit, double limit) {
            return new Line(
                    measure,
                    figures(both.get("large." + name), both.get("small." + name), unit),
                    both.ratio("large." + name, "small." + name),
                    limit);
        }

        Line line(String measure, double inLarge, double inSmall, DoubleFunction<String> unit, double limit) {
            return new Line(measure, figures(inLarge, inSmall, unit), inLarge / inSmall, limit);
        }

        private String figures(double inLarge, double inSmall, DoubleFunction<String> unit) {
            return text(
                    "%s in %,d; %s in %,d",
                    unit.apply(inLarge), large.entities(), unit.apply(inSmall), small.entities());
        }
    }
}
