package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.ArrayList;
import java.util.List;

/** The rows that run the {@code vicinity} command, and compare it with an earlier release. */
final class CommandRows {
    private static final double TARGET = 1 / 3.0;

    private CommandRows() {}

    /**
     * {@code vicinity run --headless} of a level with 10,000 entities, whose component adds {@code dt} to a field in
     * its {@code update}. Each round is a new process, by turns with the jar of {@code --against}. The figure is the
     * 10th percentile of 200 frames by the script's clock, over the entities, after 1,000 frames of warming up. It
     * leaves out the collector's pauses.
     */
    static List<Line> script(ProbeRunner runner, Mix mix) throws Exception {
        return List.of(line(runner, Probe.SCRIPT, "a Lua `update` that writes one field"));
    }

    /**
     * By the clock, from starting the process of {@code vicinity run valley --frames 1} to its end, by turns with the
     * jar of {@code --against}. Nothing is warmed up, and the sample builds its whole world each time. It ends its
     * script with {@code flush}, so that frame is complete. The first line is headless. The second opens the window and
     * draws, and is skipped with no display.
     */
    static List<Line> start(ProbeRunner runner, Mix mix) throws Exception {
        List<Line> lines = new ArrayList<>();
        lines.add(line(runner, Probe.HEADLESS_START, "`vicinity run valley` to its first frame, headless"));
        if (CardProbe.hasDisplay()) {
            lines.add(line(runner, Probe.START, "the same in a window, to its first complete frame"));
        } else {
            System.err.println("skipping the second line of the row start, which needs a display");
        }
        return lines;
    }

    private static Line line(ProbeRunner runner, Probe probe, String measure) throws Exception {
        // The command makes its own content, so the land only names the job.
        Figures runs = runner.measure(probe, new Land(Mix.PLAIN, 1, false));
        String ours = time(runs.get("ours"));
        return runner.earlierJar == null
                ? Line.alone(measure, ours)
                : new Line(
                        measure,
                        text("%s; the earlier release %s", ours, time(runs.get("earlier"))),
                        runs.ratio("ours", "earlier"),
                        TARGET);
    }
}
