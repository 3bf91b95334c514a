package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;

/** The rows about heavy art. */
final class ArtRows {
    /** Positions, normals, texture coordinates and indices. */
    private static final int BUFFERS_OF_A_MODEL = 4;

    /** The one that gives instances no tint, the two that the scene's root binds, and a spare for instances. */
    private static final int BUFFERS_OF_A_WORLD = 4;

    private ArtRows() {}

    /**
     * {@code update(dt)} down the road of heavy art, on to the next cell whenever all within 100 m stands, with the
     * default cache. The peak of the process's resident memory; off Linux, what it has committed at the end. Textures
     * are decoded as in a world that is drawn. All rows about heavy art but {@code counted} run with
     * {@code -XX:+DisableExplicitGC}.
     */
    static List<Line> flight(ProbeRunner runner, Mix mix) throws Exception {
        int models = runner.scale.models();
        Figures few = measure(runner, Probe.ART_FLIGHT, models);
        Figures many = measure(runner, Probe.ART_FLIGHT, 10 * models);
        double failures = few.get("failures") + many.get("failures");
        double collections = few.get("fullCollections") + many.get("fullCollections");
        return List.of(
                new Line(
                        "a flight over heavy art, peak memory of the process",
                        text(
                                "%s over %,d models; %s over %,d",
                                size(many.get("peak")), 10 * models, size(few.get("peak")), models),
                        Math.max(many.get("peak") / few.get("peak"), few.get("peak") / many.get("peak")),
                        1.1),
                new Line(
                        "in those flights, failed cells and full collections",
                        text("%.0f and %.0f", failures, collections),
                        failures + collections,
                        0));
    }

    /**
     * The flight of {@code art} over 30 models. What is really held is the heap and direct memory that closing the
     * world frees, after full collections.
     */
    static List<Line> count(ProbeRunner runner, Mix mix) throws Exception {
        Figures bytes = measure(runner, Probe.ART_COUNT, Math.min(runner.scale.models(), 30));
        return List.of(new Line(
                "`bytesArt`, against what is held",
                text("%s; really held %s", size(bytes.get("counted")), size(bytes.get("held"))),
                1 + Math.abs(bytes.get("counted") / bytes.get("held") - 1),
                1.2));
    }

    /**
     * The flight of {@code art} with real OpenGL and the whole road in view. The textures and buffers that OpenGL
     * itself still knows, against one texture and four buffers for each loaded model, one buffer for each that stands,
     * and four for the world. It is skipped with no display: use {@code xvfb-run}.
     */
    static List<Line> card(ProbeRunner runner, Mix mix) throws Exception {
        if (!CardProbe.hasDisplay()) {
            System.err.println("skipping the row card, which needs a display");
            return List.of();
        }
        Figures alive = measure(runner, Probe.ART_CARD, runner.scale.models());
        double models = alive.get("models");
        double buffers = BUFFERS_OF_A_MODEL * models + alive.get("standing") + BUFFERS_OF_A_WORLD;
        return List.of(
                new Line(
                        "after that flight in a window, textures in the renderer",
                        text("%.0f; %.0f models stand or are cached", alive.get("textures"), models),
                        alive.get("textures") / models,
                        1),
                new Line(
                        "the same, buffers",
                        text("%.0f; those models and their instances have %.0f", alive.get("buffers"), buffers),
                        alive.get("buffers") / buffers,
                        1));
    }

    /**
     * By the clock, from a new source until its cell's heavy model stands, with no cache. By turns with and without a
     * large file, half mesh and half texture, that another source 84 m from its cell asked for a few frames before.
     */
    static List<Line> underfoot(ProbeRunner runner, Mix mix) throws Exception {
        Figures landing = measure(runner, Probe.ART_UNDERFOOT, 2);
        return List.of(new Line(
                "time for the cell underfoot to land",
                text(
                        "%s while a file of %s loads, for %s more; %s without",
                        time(landing.get("with")),
                        size(written(runner, 2).get("hugeBytes")),
                        time(landing.get("huge") - landing.get("with")),
                        time(landing.get("without"))),
                landing.ratio("with", "without"),
                1.5));
    }

    /**
     * By the clock: {@code add}, {@code deriveProxies} with four merged levels, and {@code bake}. Against spawning and
     * destroying each model once, with its texture, afterwards in the same JVM.
     */
    static List<Line> bake(ProbeRunner runner, Mix mix) throws Exception {
        Figures times = measure(runner, Probe.ART_BAKE, runner.scale.models());
        return List.of(new Line(
                "in 256 MB: a bake of heavy art with merged proxies",
                text(
                        "%s for %,d models; loading each once %s",
                        time(times.get("bake")), runner.scale.models(), time(times.get("load"))),
                times.get("bake") / times.get("load"),
                3));
    }

    static Figures measure(ProbeRunner runner, Probe probe, int models) throws Exception {
        written(runner, models);
        return runner.measure(probe, new Land(Mix.PLAIN, models, false));
    }

    private static Figures written(ProbeRunner runner, int models) throws Exception {
        return runner.measure(Probe.ART_FILES, new Land(Mix.PLAIN, models, false));
    }
}
