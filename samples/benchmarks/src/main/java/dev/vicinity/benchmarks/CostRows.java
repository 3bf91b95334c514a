package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.probe.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import dev.vicinity.benchmarks.way.Way.Kind;
import java.util.List;

/** The rows that measure the small land, most of them against the baseline or the floor. */
final class CostRows {
    /** How far a step may run past its time budget. */
    private static final double OVERRUN = 1.25;

    private CostRows() {}

    static List<Line> cpu(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.COMPARISON, land(runner, mix));
        return List.of(new Line(
                "CPU per entity streamed in, all threads",
                threads(all, "ours.") + "; j3o " + threads(all, "j3o."),
                all.ratio("ours.all", "j3o.all"),
                mix == Mix.PLAIN ? 0.05 : 0.15));
    }

    private static String threads(Figures all, String way) {
        return text(
                "%s (frame %s, worker %s, collector %s for %s)",
                time(all.get(way + "all")),
                time(all.get(way + "frame")),
                time(all.get(way + "worker")),
                time(all.get(way + "collector")),
                size(all.get(way + "bytes")));
    }

    static List<Line> frame(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.COMPARISON, land(runner, mix));
        return List.of(new Line(
                "frame thread's CPU per entity",
                text(
                        "%s; floor %s; j3o %s",
                        time(all.get("ours.frame")), time(all.get("floor.frame")), time(all.get("j3o.frame"))),
                all.ratio("ours.frame", "floor.frame"),
                mix == Mix.PLAIN ? 0.3 : 1));
    }

    static List<Line> hitch(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.FLIGHT, new Land(mix, runner.scale.small(), true));
        Line flight = new Line(
                "frame thread's CPU in a step, 99.9th percentile",
                text(
                        "%s (worst of %,.0f: %s); budget %s",
                        time(ours.get("p999")), ours.get("frames"), time(ours.get("worst")), time(ours.get("budget"))),
                ours.get("p999") / ours.get("budget"),
                OVERRUN);
        // The harder mix's scripts run outside the budget, and a flood has thousands of them.
        return mix == Mix.PLAIN
                ? List.of(flight, flood(runner.measure(Probe.FLOOD, land(runner, mix))))
                : List.of(flight);
    }

    private static Line flood(Figures flood) {
        return new Line(
                "the same with more work than fits, 99th percentile",
                text(
                        "%s (median of %,.0f: %s), then at worst %s for buffers; budget %s; with no budget %s",
                        time(flood.get("p99")),
                        flood.get("frames"),
                        time(flood.get("median")),
                        time(flood.get("buffers")),
                        time(flood.get("budget")),
                        time(flood.get("unlimited"))),
                flood.get("p99") / flood.get("budget"),
                OVERRUN);
    }

    static List<Line> heap(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.STANDING, land(runner, mix));
        Figures floor = runner.measure(Probe.STANDING, Kind.FLOOR, land(runner, mix));
        Figures j3o = runner.measure(Probe.STANDING, Kind.J3O, land(runner, mix));
        return List.of(new Line(
                "heap per standing entity",
                text(
                        "%s heap + %s direct; floor %s; j3o %s",
                        size(ours.get("heap")),
                        size(ours.get("direct")),
                        size(floor.get("heap")),
                        size(j3o.get("heap"))),
                ours.get("heap") / floor.get("heap"),
                1 / 3.0));
    }

    static List<Line> file(ProbeRunner runner, Mix mix) throws Exception {
        Land land = land(runner, mix);
        double ours = runner.measure(Probe.BUILD, land).get("bytes") / land.entities();
        double theirs = runner.measure(Probe.BUILD, Kind.J3O, land).get("bytes") / land.entities();
        return List.of(new Line("world file, per entity", size(ours) + "; j3o " + size(theirs), ours / theirs, 0.25));
    }

    static List<Line> idle(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.IDLE, new Land(mix, runner.scale.small(), true));
        return List.of(new Line(
                "allocation in a step in which nothing moved",
                text("%,.3f B, in %s", ours.get("bytes"), time(ours.get("frame"))),
                ours.get("bytes"),
                0));
    }

    static List<Line> draws(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.STANDING, land(runner, mix));
        double theirs =
                runner.measure(Probe.STANDING, Kind.J3O, land(runner, mix)).get("draws");
        return List.of(new Line(
                "draw calls, against cells × models",
                text(
                        "%,.0f for %,.0f cells × %d models; j3o %,.0f",
                        ours.get("draws"), ours.get("cells"), Prop.MODELS.size(), theirs),
                ours.get("draws") / (ours.get("cells") * Prop.MODELS.size()),
                1));
    }

    /** With no far field, since the other ways have none. */
    private static Land land(ProbeRunner runner, Mix mix) {
        return new Land(mix, runner.scale.small(), false);
    }
}
