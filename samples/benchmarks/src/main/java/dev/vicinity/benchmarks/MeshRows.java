package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;

/** The rows about the navigation mesh. */
final class MeshRows {
    private MeshRows() {}

    /**
     * The plain content, in which one thing in eight is a solid house or tree, with no stored tiles. It stands on a
     * level floor, and then on gentle hills that are solid but not drawn. The flight with a {@code budgetMs} of 0.5,
     * which rests for a frame's length whenever tiles are being made, and with navigation off in every fifth frame. The
     * frame thread's CPU in each frame, the terrain's included.
     */
    static List<Line> flight(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.MESH_FLIGHT, new Land(mix, runner.scale.small(), false));
        return List.of(
                new Line(
                        "frame thread's CPU in a step with navigation on, 99.9th percentile",
                        flown(all, "floor"),
                        all.ratio("floor", "budget"),
                        1.25),
                new Line(
                        "the same over terrain, against the step's budget alone",
                        flown(all, "hills") + ", and the terrain's " + time(all.get("terrainBudget")),
                        all.ratio("hills", "budget"),
                        1.25));
    }

    /**
     * What a world of the content of {@code navflight}, on gentle hills, holds after one leg of the flight with
     * navigation on, less the same with it off. It includes the working memory for making tiles.
     */
    static List<Line> memory(ProbeRunner runner, Mix mix) throws Exception {
        Land small = new Land(mix, runner.scale.small(), false);
        Land large = new Land(mix, runner.scale.large(), false);
        Figures all = runner.measure(Probe.MESH_MEMORY, large);
        return List.of(new Line(
                "memory of navigation",
                text(
                        "%s in %,d; %s in %,d",
                        size(all.get("large")), large.entities(), size(all.get("small")), small.entities()),
                all.ratio("large", "small"),
                1.1));
    }

    /**
     * 100 paths through the middle of the content of {@code navflight}, with ends 200 m apart, through the Java API.
     * Detour has the same polygons in the same tiles, and finds the two nearest polygons, the corridor and the straight
     * path. The thread's CPU, by turns.
     */
    static List<Line> path(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.MESH_PATHS, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                "`nav.path` over 200 m",
                text(
                        "%s, for a way of %.1f m; Detour alone %s, for %.1f m",
                        time(all.get("ours")), all.get("ourLength"), time(all.get("detour")), all.get("detourLength")),
                all.ratio("ours", "detour"),
                1.5));
    }

    /**
     * The CPU of all threads in a {@code flush} that brings the tiles around one source, from a world file with tiles
     * and from one without, by turns. Both pay for reading the cells and for the fingerprint.
     */
    static List<Line> stored(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.MESH_STORED, new Land(mix, runner.scale.small(), false));
        return List.of(new Line(
                "a stored navigation tile, CPU on all threads",
                time(all.get("stored")) + "; making it " + time(all.get("made")),
                all.ratio("stored", "made"),
                0.05));
    }

    private static String flown(Figures all, String over) {
        return text(
                "%s (worst of %,.0f: %s), while %,.0f tiles were made; with navigation off %s; budget %s",
                time(all.get(over)),
                all.get("frames"),
                time(all.get(over + "Worst")),
                all.get(over + "Tiles"),
                time(all.get(over + "Off")),
                time(all.get("budget")));
    }
}
