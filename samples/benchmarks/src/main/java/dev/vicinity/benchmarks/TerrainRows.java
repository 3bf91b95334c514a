package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;

/** The rows about terrain, bodies and the moving origin. */
final class TerrainRows {
    /** The JVM's own memory is most of the figure, so a fifth would hide a leak. */
    private static final double LEVEL = 1.05;

    private TerrainRows() {}

    static List<Line> tile(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.TILES, runner, mix);
        return List.of(
                tile("frame thread's CPU per tile", all, "frame", 1 / 3.0),
                tile("CPU per tile, with the workers'", all, "all", Line.NO_TARGET));
    }

    private static Line tile(String measure, Figures all, String threads, double limit) {
        return new Line(
                measure,
                text(
                        "%s (%s with ground drawn to %,d m); TerrainGrid %s",
                        time(all.get("ours." + threads)),
                        time(all.get("horizon." + threads)),
                        Hills.HORIZON,
                        time(all.get("grid." + threads))),
                all.ratio("ours." + threads, "grid." + threads),
                limit);
    }

    static List<Line> stamps(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.STAMPS, runner, mix);
        return List.of(new Line(
                "making a tile with 10,000 stamps elsewhere, CPU on all threads",
                text("%s; with none %s", time(all.get("stamped")), time(all.get("bare"))),
                all.ratio("stamped", "bare"),
                1.1));
    }

    static List<Line> journey(ProbeRunner runner, Mix mix) throws Exception {
        Figures both = measure(Probe.JOURNEY, runner, mix);
        int kilometres = 8 * runner.scale.legs();
        return List.of(
                new Line(
                        "a flight over terrain, CPU per km",
                        text(
                                "%s over %d km; %s over 8 km",
                                time(both.get("long")), kilometres, time(both.get("short"))),
                        both.ratio("long", "short"),
                        Line.ABOUT),
                new Line(
                        "a flight over terrain, heap",
                        text(
                                "%s (+ %s direct) after %d km; %s (+ %s) after 8 km",
                                size(both.get("longHeap")),
                                size(both.get("longDirect")),
                                kilometres,
                                size(both.get("shortHeap")),
                                size(both.get("shortDirect"))),
                        both.get("longHeap") / both.get("shortHeap"),
                        Line.ABOUT));
    }

    static List<Line> jump(ProbeRunner runner, Mix mix) throws Exception {
        return List.of(
                jump("the frame of an origin jump", measure(Probe.JUMP, runner, mix)),
                jump(
                        "the same with colliders, terrain and " + Hills.CRATES + " bodies",
                        measure(Probe.SOLID_JUMP, runner, mix)));
    }

    static List<Line> nativeMemory(ProbeRunner runner, Mix mix) throws Exception {
        Figures peaks = measure(Probe.LAPS, runner, mix);
        return List.of(
                level("native memory", peaks.get("lateNative"), peaks.get("earlyNative"), runner.scale.laps(), LEVEL),
                level(
                        "of that, direct buffers",
                        peaks.get("lateDirect"),
                        peaks.get("earlyDirect"),
                        runner.scale.laps(),
                        Line.ABOUT));
    }

    static List<Line> rest(ProbeRunner runner, Mix mix) throws Exception {
        Figures still = measure(Probe.REST, runner, mix);
        return List.of(
                new Line(
                        "allocation in a still step on terrain",
                        text("%,.3f B, in %s", still.get("bytes"), time(still.get("frame"))),
                        still.get("bytes"),
                        0),
                new Line(
                        "the same with " + Hills.CRATES + " bodies asleep",
                        text("%,.3f B, in %s", still.get("asleepBytes"), time(still.get("asleepFrame"))),
                        still.get("asleepBytes"),
                        0));
    }

    private static Line jump(String measure, Figures jump) {
        return new Line(
                measure,
                text(
                        "%s with %,.0f standing (the first: %s; no jump: %s), then %s for buffers (at worst %s); budget %s",
                        time(jump.get("jump")),
                        jump.get("entities"),
                        time(jump.get("first")),
                        time(jump.get("next")),
                        time(jump.get("buffers")),
                        time(jump.get("worstBuffers")),
                        time(jump.get("budget"))),
                jump.ratio("jump", "budget"),
                1);
    }

    private static Line level(String measure, double late, double early, int laps, double limit) {
        return new Line(
                measure,
                text("%s by lap %d; %s by lap %d", size(late), laps, size(early), laps / 2),
                late / early,
                limit);
    }

    private static Figures measure(Probe probe, ProbeRunner runner, Mix mix) throws Exception {
        return runner.measure(probe, new Land(mix, runner.scale.small(), false));
    }
}
