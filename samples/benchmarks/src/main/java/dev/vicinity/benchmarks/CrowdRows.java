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

    /**
     * A thousand built-in people walk, 50 before the camera and the rest behind it, with no {@code Cullable}. Plain jME
     * has clones of the same model with its {@code AnimComposer} and {@code SkinningControl}, ten to a node. By turns,
     * the thread's CPU in a frame's update and all of jME's drawing, down to a renderer that does nothing.
     */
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

    /**
     * Two worlds in which ten of the built-in people stand, each with {@code Particles} and a looping {@code Sound}.
     * One has 100,000 more in cells beyond reach, of which it has visited some. The thread's CPU in {@code update(dt)},
     * by turns.
     */
    static List<Line> released(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.RELEASED, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                text("a frame with %,.0f animated, sounding, burning entities released", all.get("released")),
                time(all.get("with")) + "; with none " + time(all.get("without")),
                all.ratio("with", "without"),
                1.02));
    }

    /**
     * Two worlds with the same million groups in the {@code vfs} store, from 2 km off, and 2,500 rocks around the
     * source. In one, half have a timer and half are 200 km or more from their targets. The thread's CPU in
     * {@code update(dt)}, by turns, with the source still and then circling at 90 m/s. The heap is all that the JVM
     * holds after full collections.
     */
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

    /**
     * Three Lua levels on low hills, by turns, each with 500 entities that have no model. In one an {@code update}
     * reads each position and sets it 3 m/s further along x. In the next a {@code NavAgent} walks each up and down a
     * lane of 200 m, five to a lane and 2 m from the next. In the third they go from place to place in the streets
     * between 64 houses. {@code arrived} sets the next target. The frame thread's CPU in the whole of
     * {@code update(dt)}. A mean speed under 2.5 m/s is a failure.
     */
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

    /**
     * Two towns of a thousand models 15 m apart, with a {@code Light} at each, or at the 8 in the middle, where a
     * camera circles. By turns, the thread's CPU in a frame's update and all of jME's drawing, six lights to a pass,
     * down to a renderer that only counts draws.
     */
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
