package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.editor.DragProbes;
import dev.vicinity.benchmarks.editor.MapProbes;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Job.Probe;
import dev.vicinity.benchmarks.way.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of the editor. A map is the plain content as an export, with no terrain, in which the trees share one name, all other
 * names are unique, and the houses have keys. The small map is the middle of the large one.
 */
final class EditorRows {
    private static final double TARGET = 1.5;
    private static final int MOST_FRAMES = 20;

    /** At any scale, the large map is the small one with more around it. */
    private static final int LEAST_CELLS = 144;

    private EditorRows() {}

    /**
     * Deletes the map's index and opens it, as the first thing in its JVM. The camera then circles at 100 m/s and 60
     * frames a second until the index is whole. A frame is the thread's CPU, with no window. The other rows keep an
     * index that they find.
     */
    static List<Line> index(ProbeRunner runner, Mix mix) throws Exception {
        Land land = large(runner);
        Figures all = runner.measure(Probe.EDITOR_INDEX, land);
        return List.of(
                Line.alone(
                        text("in 256 MB: making the editor's index of %,d entities", land.entities()),
                        text(
                                "%s, and %s of CPU on all threads; a file of %s",
                                time(all.get("clock")), time(all.get("cpu")), size(all.get("bytes")))),
                Line.alone(
                        "the editor meanwhile",
                        text(
                                "the first view after %s; the 99th frame of a flight of %.1f km %s; then the partition in %s, and %s of heap",
                                time(all.get("open")),
                                all.get("metres") / 1000,
                                time(all.get("frame")),
                                time(all.get("survey")),
                                size(all.get("heap")))));
    }

    /**
     * By the clock, from making the world until all within 200 m stands, with no window, in both maps by turns. The
     * system has the files cached.
     */
    static List<Line> open(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.EDITOR_OPEN, large(runner));
        if (all.get("large.standing") != all.get("small.standing")) {
            throw new IllegalStateException("the two first views differ");
        }
        return List.of(bySize(
                text("in 256 MB: opening a map in the editor, until %,.0f entities stand", all.get("large.standing")),
                runner,
                all,
                "open"));
    }

    /**
     * By the clock, with the syncs, in both maps by turns: 100 saves of a house that has moved by a metre. The files
     * that count as written are those of the large map with another size or time afterwards.
     */
    static List<Line> save(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.EDITOR_SAVE, large(runner));
        return List.of(
                bySize("saving one moved house", runner, all, "save"),
                new Line(
                        "the files that this writes besides its cell's",
                        text("%,.0f of %,.0f are written", all.get("written"), all.get("files")),
                        Math.abs(all.get("written") - 1),
                        0));
    }

    /**
     * Ten searches of each kind, for houses anywhere in the map, with no window and no warming up. A frame lasts 1/60
     * s, and asks for the results as the window does. The slowest search counts.
     */
    static List<Line> find(ProbeRunner runner, Mix mix) throws Exception {
        Land land = large(runner);
        Figures all = runner.measure(Probe.EDITOR_FIND, land);
        double longest = all.rounds().keySet().stream()
                .filter(name -> name.endsWith(".longest"))
                .mapToDouble(all::most)
                .max()
                .orElseThrow();
        return List.of(
                search(text("a search of %,d entities for a name that one has", land.entities()), all, "name"),
                search("the same for a key", all, "key"),
                search("the same for the end of a key", all, "part"),
                search("the same for a name that a third of them have", all, "shared"),
                search("the same for the start of a third of the names", all, "begun"),
                new Line(
                        "the frame thread's CPU in the longest frame of those searches",
                        time(longest) + " of " + time(1e9 * Way.FRAME_SECONDS),
                        longest / (1e9 * Way.FRAME_SECONDS),
                        1));
    }

    /**
     * On hills, the mouse boxes the entities, rests, drags them round in a circle by their handle, and lets go. At
     * rest they are selected too. The first line is by the clock in the window of {@code vicinity edit}, with no
     * waiting for the display; a software renderer's drawing is nearly all of both frames. So the others are the frame
     * thread's CPU for input, widgets and scene, down to a renderer that draws nothing.
     */
    static List<Line> drag(ProbeRunner runner, Mix mix) throws Exception {
        String dragging = text("dragging %,d selected entities", DragProbes.entities(runner.scale));
        List<Line> lines = new ArrayList<>();
        // These probes make their own content, so the land only names the job.
        if (CardProbe.hasDisplay()) {
            Figures window = runner.measure(Probe.EDITOR_WINDOW, MapProbes.SMALL);
            lines.add(new Line(
                    dragging + ", a frame of the editor's window",
                    time(window.get("drag")) + "; at rest " + time(window.get("rest")),
                    window.ratio("drag", "rest"),
                    TARGET));
        } else {
            System.err.println("skipping the first line of the row editdrag, which needs a display");
        }
        Figures all = runner.measure(Probe.EDITOR_DRAG, MapProbes.SMALL);
        lines.add(cpu(dragging + ", the frame thread's CPU", all, DragProbes.Kind.MODELS));
        lines.add(cpu("the same with colliders", all, DragProbes.Kind.COLLIDERS));
        lines.add(cpu("the same for copies of a prefab with four children", all, DragProbes.Kind.PREFABS));
        return lines;
    }

    private static Land large(ProbeRunner runner) {
        return new Land(Mix.PLAIN, Math.max(runner.scale.large(), LEAST_CELLS), false);
    }

    private static Line bySize(String measure, ProbeRunner runner, Figures both, String name) {
        return new Line(
                measure,
                text(
                        "%s in %,d; %s in %,d",
                        time(both.get("large." + name)),
                        large(runner).entities(),
                        time(both.get("small." + name)),
                        MapProbes.SMALL.entities()),
                both.ratio("large." + name, "small." + name),
                TARGET);
    }

    private static Line search(String measure, Figures all, String name) {
        double most = all.most(name + ".frames");
        return new Line(
                measure,
                text("first results in frame %.0f, at worst %.0f, of %d", all.get(name + ".frames"), most, MOST_FRAMES),
                most / MOST_FRAMES,
                1);
    }

    private static Line cpu(String measure, Figures all, DragProbes.Kind kind) {
        Figures frames = all.part(kind + ".");
        return new Line(
                measure,
                text(
                        "%s; at rest %s, and %s with none selected. To select %s, to take hold %s, to let go %s, to undo %s",
                        Stream.of("drag", "rest", "idle", "select", "grab", "release", "undo")
                                .map(name -> time(frames.get(name)))
                                .toArray()),
                frames.ratio("drag", "rest"),
                Line.NO_TARGET);
    }
}
