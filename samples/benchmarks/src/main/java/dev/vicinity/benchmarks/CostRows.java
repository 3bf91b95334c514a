package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import dev.vicinity.benchmarks.way.Way.Kind;
import java.util.List;
import java.util.function.Function;

/** The rows that measure the small land, most of them against the baseline or the floor. */
final class CostRows {
    /** How far a step may run past its time budget. */
    private static final double OVERRUN = 1.25;

    private static final int MOST_DRAW_CALLS = 150;

    private CostRows() {}

    /**
     * The flight over 100,000 entities in all three ways by turns, in a heap that is fixed and touched beforehand. The
     * CPU of the frames, the workers and the collector, over the entities that came to stand.
     */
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

    /** The rounds of {@code cpu}, and the frame thread's CPU alone. Frames in which nothing lands count too. */
    static List<Line> frame(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.COMPARISON, land(runner, mix));
        return List.of(
                new Line(
                        "frame thread's CPU per entity",
                        time(all.get("ours.frame")) + "; floor " + time(all.get("floor.frame")),
                        all.ratio("ours.frame", "floor.frame"),
                        mix == Mix.PLAIN ? 0.3 : 1),
                new Line(
                        "the same, against the j3o way's frame thread",
                        time(all.get("ours.frame")) + "; j3o " + time(all.get("j3o.frame")),
                        all.ratio("ours.frame", "j3o.frame"),
                        Line.NO_TARGET));
    }

    /**
     * The flight of {@code cpu} with a far field out to 400 m and a {@code budgetMs} of 0.5. Each lap ends with a pass
     * over one group of 50,000 entities, which waits until the group has landed, and then until it is released. The
     * frame thread's CPU in each frame, instance buffers included, over ten laps. A pause of the collector is not in
     * it. A percentile hides a step or two in each lap, so a second line gives the longest step of each pass. A third
     * teleports a source of 512 m from one quarter of the land to the opposite one, with the default {@code budgetMs},
     * no limit on entities and 8 ms of rest between frames, until all stands. It gives the CPU in {@code update(dt)},
     * and the longest frame with {@code budgetMs} at 0. The budget is cut to a third of that frame if it is more.
     */
    static List<Line> hitch(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.HITCH, new Land(mix, runner.scale.small(), true));
        Line flight = new Line(
                "frame thread's CPU in a step, 99.9th percentile",
                text(
                        "%s (worst of %,.0f: %s); budget %s",
                        time(ours.get("p999")), ours.get("frames"), time(ours.get("worst")), time(ours.get("budget"))),
                ours.get("p999") / ours.get("budget"),
                OVERRUN);
        Line group = new Line(
                text("the longest step of a pass over a group of %,.0f", ours.get("members")),
                text(
                        "%s while it lands, %s while it is released; budget %s",
                        time(ours.get("landing")), time(ours.get("release")), time(ours.get("budget"))),
                ours.ratio("group", "budget"),
                OVERRUN);
        // The harder mix's scripts run outside the budget, and a flood has thousands of them.
        return mix == Mix.PLAIN
                ? List.of(flight, group, flood(runner.measure(Probe.FLOOD, land(runner, mix))))
                : List.of(flight, group);
    }

    private static Line flood(Figures flood) {
        return new Line(
                "a step with more work than fits, 99th percentile",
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

    /**
     * The growth of heap and direct memory together, after full collections, when 492 cells come to stand, with
     * instance buffers filled. Each way has a JVM of its own. The floor's names exist beforehand and are not counted.
     */
    static List<Line> heap(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.STANDING, land(runner, mix));
        Figures floor = runner.measure(Probe.STANDING, Kind.FLOOR, land(runner, mix));
        Figures j3o = runner.measure(Probe.STANDING, Kind.J3O, land(runner, mix));
        return List.of(new Line(
                "heap and direct memory per standing entity",
                text(
                        "%s heap + %s direct; floor %s; j3o %s",
                        size(ours.get("heap")),
                        size(ours.get("direct")),
                        size(floor.get("total")),
                        size(j3o.get("total"))),
                ours.get("total") / floor.get("total"),
                0.1));
    }

    /**
     * The size of the world file and of all {@code .j3o} files, for 1,000 cells and no far field. For the second line
     * each {@code .j3o} is deflated by itself, as in a jar.
     */
    static List<Line> file(ProbeRunner runner, Mix mix) throws Exception {
        Land land = land(runner, mix);
        double ours = runner.measure(Probe.BUILD, land).get("bytes") / land.entities();
        Figures j3o = runner.measure(Probe.BUILD, Kind.J3O, land);
        double plain = j3o.get("bytes") / land.entities();
        double deflated = j3o.get("deflated") / land.entities();
        return List.of(
                new Line("world file, per entity", text("%.1f B; j3o %.1f B", ours, plain), ours / plain, 0.18),
                new Line(
                        "the same, against deflated j3o files",
                        text("%.1f B; j3o %.1f B", ours, deflated),
                        ours / deflated,
                        Line.NO_TARGET));
    }

    /**
     * 10,000 copies of a house with 19 children, each entity with a model, strewn and turned at random over 3.2 km by
     * 3.2 km. They are baked from JSON as copies and written out, and both worlds are exported. An export's size is
     * that of its {@code .json} files.
     */
    static List<Line> prefabs(ProbeRunner runner, Mix mix) throws Exception {
        // The probe makes its own content, so the land only names the job.
        Figures all = runner.measure(Probe.PREFABS, new Land(mix, 1, false));
        Function<String, String> sizes =
                kind -> Line.size(all.get("copies." + kind)) + "; written out " + Line.size(all.get("plain." + kind));
        return List.of(
                new Line(
                        "the world file of 10,000 copies of a 20-entity prefab",
                        sizes.apply("world"),
                        all.ratio("copies.world", "plain.world"),
                        1),
                new Line("their export", sizes.apply("export"), all.ratio("copies.export", "plain.export"), 0.1));
    }

    /**
     * The bytes that the frame thread allocates in {@code update(dt)} once all stands, from the JVM's own counter. In
     * the harder mix the scripts run.
     */
    static List<Line> idle(ProbeRunner runner, Mix mix) throws Exception {
        Figures ours = runner.measure(Probe.IDLE, new Land(mix, runner.scale.small(), true));
        return List.of(new Line(
                "allocation in a step in which nothing moved",
                text("%,.3f B, in %s", ours.get("bytes"), time(ours.get("frame"))),
                ours.get("bytes"),
                0));
    }

    /**
     * The geometries in the scene of {@code heap}, in view or not, each of which is one draw call. Larger batches are
     * culled more coarsely, so a second line counts the triangles of those that pass jME's frustum culling, times their
     * instances. It is the mean over a 55° camera of 16:9 at eye height, in 24 headings at three places within 200 m of
     * the middle, against one batch with a tight box for each cell and model.
     */
    static List<Line> draws(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.DRAWS, land(runner, mix));
        return List.of(
                new Line(
                        text(
                                "draw calls for %,.0f cells of %d models, against %d",
                                all.get("cells"), Prop.MODELS.size(), MOST_DRAW_CALLS),
                        text(
                                "%,.0f (%,.0f in view); j3o %,.0f, or %,.0f with each cell's meshes merged",
                                all.get("draws"),
                                all.get("drawsInView"),
                                all.get("j3oDraws"),
                                all.get("j3oMergedDraws")),
                        all.get("draws") / MOST_DRAW_CALLS,
                        1),
                new Line(
                        "triangles that a camera there submits",
                        text(
                                "%,.0f (in the worst view %.2f times as many); %,.0f from %,.0f batches, one for each cell and model",
                                all.get("triangles"),
                                all.get("worstView"),
                                all.get("perCellTriangles"),
                                all.get("perCellDraws")),
                        all.get("triangles") / all.get("perCellTriangles"),
                        1.5));
    }

    /**
     * One source reaches all of a world of a million entities, and steps run until no more come to stand. Running out
     * of heap is a miss.
     */
    static List<Line> million(ProbeRunner runner, Mix mix) throws Exception {
        Land land = new Land(mix, runner.scale.medium(), false);
        String measure = text("of %,d entities, those that do not come to stand in 256 MB", land.entities());
        try {
            Figures all = runner.measure(Probe.WHOLE_LAND, land);
            return List.of(new Line(
                    measure,
                    text(
                            "%,.0f stand; the JVM holds %s heap + %s direct",
                            all.get("standing"), size(all.get("heap")), size(all.get("direct"))),
                    land.entities() - all.get("standing"),
                    0));
        } catch (OutOfHeapException e) {
            return List.of(Line.outOfHeap(measure));
        }
    }

    /** With no far field, since the other ways have none. */
    private static Land land(ProbeRunner runner, Mix mix) {
        return new Land(mix, runner.scale.small(), false);
    }
}
