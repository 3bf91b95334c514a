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

    /**
     * Vicinity and TerrainGrid fly 2 km and back at 100 m/s over the same heights, by turns, and keep the same two rows
     * of 65 × 65 tiles drawn and solid. All the frame thread's CPU, in frames where nothing lands too, over the tiles
     * that became solid; the second line adds the workers' CPU, but not the collector's. Each waits for its worker
     * after ordering tiles. Other frames do not rest, so TerrainGrid applies levels less often than in a game. The
     * origin stays put. The figure in brackets adds the coarser pieces out to a horizon, which TerrainGrid does not
     * have. TerrainGrid has its {@code TerrainGridLodControl} and tiles of four patches. Its worker samples the
     * heights, builds the meshes and chooses levels of detail. Its frame thread attaches and detaches tiles, mends
     * their normals and applies the levels, and a listener there gives each tile a {@code HeightfieldCollisionShape}
     * and a body, as jME's examples do. Vicinity makes both meshes and shapes on its worker. Neither steps physics, and
     * the logging of both is silenced.
     */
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

    /**
     * Two worlds by turns bring four new tiles at a time, drawn and solid, at twelve places along a strip 400 m wide.
     * One has discs, roads and holes on both sides of that, out to 4 km. The CPU of all threads.
     */
    static List<Line> stamps(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.STAMPS, runner, mix);
        return List.of(new Line(
                "making a tile with 10,000 stamps elsewhere, CPU on all threads",
                text("%s; with none %s", time(all.get("stamped")), time(all.get("bare"))),
                all.ratio("stamped", "bare"),
                1.1));
    }

    /**
     * A straight flight at 100 m/s over noise that is drawn to 1 km, with the origin following: the CPU of all threads
     * in {@code step(dt)}. It is flown once, and after each 8 km of it comes a flight of 8 km over a new, small
     * landscape; the two make a round. The heap is what closing the world frees at the end.
     */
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

    /**
     * {@code Origin.moveTo} by 512 m and the {@code update(dt)} after it, with {@code updateGeometricState}: the median
     * of 60 jumps or more, a few frames apart. Instance buffers catch up when they are next drawn, and the figure is
     * for all of them at once. In the second line each entity has a box {@code Collider}, and the bodies sleep on
     * through the jumps once they have come to rest.
     */
    static List<Line> jump(ProbeRunner runner, Mix mix) throws Exception {
        return List.of(
                jump("the frame of an origin jump", measure(Probe.JUMP, runner, mix)),
                jump(
                        "the same with colliders, terrain and " + Hills.CRATES + " bodies",
                        measure(Probe.SOLID_JUMP, runner, mix)));
    }

    /**
     * Laps of 2.2 km at 300 m/s over terrain, with the origin following. Each entity has a collider: five in a cell are
     * meshes, each of its own size, and one is a body. The process's resident memory less the heap, which is fixed and
     * touched beforehand; off Linux, its committed memory. The peak in the last quarter of the laps against that in the
     * second. Nothing asks for a collection.
     */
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

    /** As {@code idle}, on terrain with a collider on each entity; and again 20 s after bodies were dropped there. */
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
