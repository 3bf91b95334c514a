package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.List;

/** The rows about {@code uploadBytes} and {@code memoryLimit}. */
final class BudgetRows {
    private static final int MOST_MODELS = 30;

    private BudgetRows() {}

    /**
     * Flights down ten cells of the road of heavy art with real OpenGL and no cache, by turns with jME's
     * {@code loadModel} on a worker and {@code attachChild}, after one of each that compiles the shaders. The bytes are
     * those that the calls of OpenGL are given, over all flights. A frame is its update and its drawing up to
     * {@code glFinish}, by the clock, less a second drawing of the same frame. The plain way has mipmaps too, and frees
     * its textures at once, so it pays for no collection. It is skipped with no display.
     */
    static List<Line> uploads(ProbeRunner runner, Mix mix) throws Exception {
        if (!CardProbe.hasDisplay()) {
            System.err.println("skipping the row uploads, which needs a display");
            return List.of();
        }
        Figures flights = ArtRows.measure(runner, Probe.ART_UPLOADS, Math.min(runner.scale.models(), MOST_MODELS));
        return List.of(
                new Line(
                        "the most that a frame sends to the card, against `uploadBytes`",
                        text(
                                "%s of %s; with a plain attach %s",
                                size(flights.get("heaviestFrame")),
                                size(flights.get("budget")),
                                size(flights.get("plain bytes"))),
                        flights.get("heaviestFrame") / flights.get("budget"),
                        1),
                new Line(
                        "the worst frame less drawing, against `loadModel` on a worker and a plain attach",
                        text("%s; %s", time(flights.get("worst")), time(flights.get("plain worst"))),
                        flights.ratio("worst", "plain worst"),
                        0.1));
    }

    /**
     * The flight of {@code counted} under a {@code memoryLimit} of three and a half models, with {@code bytesResident}
     * and {@code bytesArt} read after each frame. Then 600 steps in which the source swings 10 m to either side.
     */
    static List<Line> memory(ProbeRunner runner, Mix mix) throws Exception {
        Figures flight = ArtRows.measure(runner, Probe.ART_LIMIT, Math.min(runner.scale.models(), MOST_MODELS));
        return List.of(
                new Line(
                        "the most content and art in any frame, against `memoryLimit`",
                        text("%s of %s", size(flight.get("peak")), size(flight.get("limit"))),
                        flight.get("peak") / flight.get("limit"),
                        1),
                new Line(
                        "entities raised or released while a source hovers at that limit",
                        text("%.0f, with %.0f cells standing", flight.get("moved"), flight.get("standing")),
                        flight.get("moved"),
                        0));
    }
}
