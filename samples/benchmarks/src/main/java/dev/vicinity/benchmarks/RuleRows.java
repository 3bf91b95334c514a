package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;
import java.util.stream.Stream;

/** The rows about culling, picking, looking ahead and generators. */
final class RuleRows {
    private RuleRows() {}

    /**
     * Rocks 10 m apart, each with a {@code Cullable}, in two fields by turns. A camera that sees 300 m drives a circle
     * in the middle every 10 s, so both have about as many in view and changing. The frame thread's CPU in the whole of
     * {@code update(dt)}. Then the camera stands still in the larger field.
     */
    static List<Line> cull(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.CULLING, runner, mix);
        return List.of(
                new Line(
                        "culling, a frame with the camera moving",
                        text(
                                "%s among %,.0f, of which %.1f change; %s among %,.0f, of which %.1f change",
                                time(all.get("many")),
                                all.get("manyEntities"),
                                all.get("manyChanges"),
                                time(all.get("few")),
                                all.get("fewEntities"),
                                all.get("fewChanges")),
                        all.ratio("many", "few"),
                        Line.ABOUT),
                new Line(
                        "culling, allocation with the camera still",
                        text("%,.3f B, in %s", all.get("stillBytes"), time(all.get("still"))),
                        all.get("stillBytes"),
                        0));
    }

    /**
     * Rocks 4 m apart that stand as rows, in two fields by turns. At 5,000 places within 40 m of the middle, a pick
     * along a slanting ray 32 m long, and a search for what is within 10 m. The frame thread's CPU, through the Java
     * API, after the first calls have built the indexes.
     */
    static List<Line> pick(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.QUERIES, runner, mix);
        return Stream.of("pick", "near")
                .map(call -> new Line(
                        "entity." + call + ", one call",
                        text(
                                "%s among %,.0f, finding %.2f; %s among %,.0f, finding %.2f",
                                time(all.get("many." + call)),
                                all.get("many.entities"),
                                all.get("many." + call + ".found"),
                                time(all.get("few." + call)),
                                all.get("few.entities"),
                                all.get("few." + call + ".found")),
                        all.ratio("many." + call, "few." + call),
                        2))
                .toList();
    }

    /**
     * A straight flight over 100 entities a cell, in memory, with {@code step(dt)} and no limit on time. The budget is
     * 5% more than a step spends on average when it has no limit, so it is about the least that keeps up. The nearest
     * that any entity lands to the source, from {@code onStep}, over 32 s after a run-up of 20 s. It only counts, so
     * every run gives the same.
     */
    static List<Line> ahead(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.POP_IN, runner, mix);
        return List.of(new Line(
                "nearest pop-in at 100 m/s",
                text(
                        "%.0f m; %.0f m with a `lookAhead` of %.0f s. The budget of %.0f is used up in %.0f%% and %.0f%% of"
                                + " steps; with neither, %.0f m",
                        all.get("plain"),
                        all.get("ahead"),
                        all.get("seconds"),
                        all.get("budget"),
                        100 * all.get("plainBound"),
                        100 * all.get("aheadBound"),
                        all.get("ample")),
                all.get("plain") / all.get("ahead"),
                0.5));
    }

    /**
     * Straight flights at 100 m/s over {@code scatter} at 100 entities a cell, with the {@code vfs} store. The heap is
     * what closing the world frees. Stored is the sum of {@code bytesStored} once the layer is off, the files in the
     * store's folder, and the difference between the two flights' saves.
     */
    static List<Line> endless(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = measure(Probe.ENDLESS, runner, mix);
        return List.of(
                new Line(
                        "a generated world, heap",
                        text(
                                "%s after %.0f km and %,.0f entities; %s after %.0f km",
                                size(all.get("longHeap")),
                                all.get("longKm"),
                                all.get("longRaised"),
                                size(all.get("shortHeap")),
                                all.get("shortKm")),
                        all.get("longHeap") / all.get("shortHeap"),
                        Line.ABOUT),
                new Line(
                        "a generated world, stored",
                        text(
                                "%s and %.0f working files; a save of %s, and of %s after %.0f km",
                                size(all.get("longStored")),
                                all.get("longFiles"),
                                size(all.get("longSave")),
                                size(all.get("shortSave")),
                                all.get("shortKm")),
                        all.get("longStored")
                                + all.get("longFiles")
                                + Math.abs(all.get("longSave") - all.get("shortSave")),
                        0));
    }

    private static Figures measure(Probe probe, ProbeRunner runner, Mix mix) throws Exception {
        return runner.measure(probe, new Land(mix, runner.scale.small(), false));
    }
}
