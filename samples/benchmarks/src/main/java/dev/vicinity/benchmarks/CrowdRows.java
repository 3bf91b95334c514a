package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;

/** The rows about animated people, agents and lights. */
final class CrowdRows {
    private CrowdRows() {}

    static List<Line> people(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.PEOPLE, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                text("a frame with %,.0f people walking", all.get("people")),
                text(
                        "%s with %.0f in view; plain jME %s with %.0f",
                        time(all.get("ours")), all.get("oursSeen"), time(all.get("plain")), all.get("plainSeen")),
                all.ratio("ours", "plain"),
                0.25));
    }

    static List<Line> released(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.RELEASED, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                text("a frame with %,.0f animated, sounding, burning entities released", all.get("released")),
                time(all.get("with")) + "; with none " + time(all.get("without")),
                all.ratio("with", "without"),
                1.02));
    }

    static List<Line> agenda(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.AGENDA, new Land(mix, runner.scale.small(), false));
        return List.of(
                new Line(
                        text("a frame with %,.0f journeys and timers that are not due", all.get("plans")),
                        text(
                                "%s; with none %s. Both worlds are in %s of heap",
                                time(all.get("stillWith")), time(all.get("stillWithout")), size(all.get("heap"))),
                        all.ratio("stillWith", "stillWithout"),
                        1.05),
                new Line(
                        "the same while the source moves",
                        time(all.get("movingWith")) + "; with none " + time(all.get("movingWithout")),
                        all.ratio("movingWith", "movingWithout"),
                        1.05));
    }

    static List<Line> agents(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.AGENTS, new Land(mix, runner.scale.small(), false));
        return List.of(
                agents(all, "lanes", text("a frame with %,.0f agents walking across open ground", all.get("walkers"))),
                agents(all, "town", "the same in a town, where they cross each other's ways"));
    }

    private static Line agents(Figures all, String kind, String measure) {
        return new Line(
                measure,
                time(all.get(kind)) + "; moved by a Lua `update` " + time(all.get("script")),
                all.ratio(kind, "script"),
                3);
    }

    static List<Line> lights(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.LIGHTS, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                text("a frame with %,.0f standing lights", all.get("lamps")),
                text(
                        "%s in %.0f draws; with 8 lights %s in %.0f",
                        time(all.get("many")), all.get("manyDraws"), time(all.get("few")), all.get("fewDraws")),
                all.ratio("many", "few"),
                1.5));
    }
}
