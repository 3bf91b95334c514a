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
final class Costs {
    /** How far a step may run past its time budget. */
    private static final double OVERRUN = 1.25;

    private Costs() {}

    static List<Line> cpu(Lab lab, Mix mix) throws Exception {
        Figures ours = lab.measure(Probe.FLIGHT, land(lab, mix));
        double theirs = lab.measure(Probe.FLIGHT, Kind.J3O, land(lab, mix)).get("all");
        return List.of(new Line(
                "CPU per entity streamed in, all threads",
                text(
                        "%s (frame %s, worker %s); j3o %s",
                        time(ours.get("all")), time(ours.get("frame")), time(ours.get("worker")), time(theirs)),
                ours.get("all") / theirs,
                0.1));
    }

    static List<Line> frame(Lab lab, Mix mix) throws Exception {
        double ours = lab.measure(Probe.FLIGHT, land(lab, mix)).get("frame");
        double floor = lab.measure(Probe.FLIGHT, Kind.FLOOR, land(lab, mix)).get("frame");
        return List.of(
                new Line("frame thread's CPU per entity", time(ours) + "; floor " + time(floor), ours / floor, 0.5));
    }

    static List<Line> hitch(Lab lab, Mix mix) throws Exception {
        Figures ours = lab.measure(Probe.FLIGHT, new Land(mix, lab.scale.small(), true));
        Line flight = new Line(
                "frame thread's CPU in a step, 99.9th percentile",
                text(
                        "%s (worst of %,.0f: %s); budget %s",
                        time(ours.get("p999")), ours.get("frames"), time(ours.get("worst")), time(ours.get("budget"))),
                ours.get("p999") / ours.get("budget"),
                OVERRUN);
        // The harder mix's scripts run outside the budget, and a flood has thousands of them.
        return mix == Mix.PLAIN ? List.of(flight, flood(lab.measure(Probe.FLOOD, land(lab, mix)))) : List.of(flight);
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

    static List<Line> heap(Lab lab, Mix mix) throws Exception {
        Figures ours = lab.measure(Probe.STANDING, land(lab, mix));
        Figures floor = lab.measure(Probe.STANDING, Kind.FLOOR, land(lab, mix));
        Figures j3o = lab.measure(Probe.STANDING, Kind.J3O, land(lab, mix));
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

    static List<Line> file(Lab lab, Mix mix) throws Exception {
        Land land = land(lab, mix);
        double ours = lab.measure(Probe.BUILD, land).get("bytes") / land.entities();
        double theirs = lab.measure(Probe.BUILD, Kind.J3O, land).get("bytes") / land.entities();
        return List.of(new Line("world file, per entity", size(ours) + "; j3o " + size(theirs), ours / theirs, 0.25));
    }

    static List<Line> idle(Lab lab, Mix mix) throws Exception {
        Figures ours = lab.measure(Probe.IDLE, new Land(mix, lab.scale.small(), true));
        return List.of(new Line(
                "allocation in a step in which nothing moved",
                text("%,.3f B, in %s", ours.get("bytes"), time(ours.get("frame"))),
                ours.get("bytes"),
                0));
    }

    static List<Line> draws(Lab lab, Mix mix) throws Exception {
        Figures ours = lab.measure(Probe.STANDING, land(lab, mix));
        double theirs = lab.measure(Probe.STANDING, Kind.J3O, land(lab, mix)).get("draws");
        return List.of(new Line(
                "draw calls, against cells × models",
                text(
                        "%,.0f for %,.0f cells × %d models; j3o %,.0f",
                        ours.get("draws"), ours.get("cells"), Prop.MODELS.size(), theirs),
                ours.get("draws") / (ours.get("cells") * Prop.MODELS.size()),
                1));
    }

    /** With no far field, since the other ways have none. */
    private static Land land(Lab lab, Mix mix) {
        return new Land(mix, lab.scale.small(), false);
    }
}
