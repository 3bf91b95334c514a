package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.text;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.probe.FarFieldProbes;
import dev.vicinity.benchmarks.probe.Job.Probe;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows about merged proxies. */
final class FarFieldRows {
    private FarFieldRows() {}

    /**
     * A forest of 10,000 cells with eight trees each, and one to four levels of merged proxies from a
     * {@code proxyRadius} of 400 m. All geometries in the scene count, in view or not.
     */
    static List<Line> levels(ProbeRunner runner, Mix mix) throws Exception {
        Figures draws = runner.measure(Probe.LEVELS, new Land(mix, FarFieldProbes.CELLS, true));
        DoubleSummaryStatistics added = IntStream.range(1, FarFieldProbes.LEVELS)
                .mapToDouble(levels -> draws.get("draws" + (levels + 1)) - draws.get("draws" + levels))
                .summaryStatistics();
        return List.of(new Line(
                "draw calls added by doubling the far field, most against least",
                IntStream.rangeClosed(1, FarFieldProbes.LEVELS)
                        .mapToObj(levels -> text(
                                "%,.0f to %,d m",
                                draws.get("draws" + levels), FarFieldProbes.PROXY_RADIUS << (levels - 1)))
                        .collect(Collectors.joining("; ")),
                added.getMax() / Math.max(0, added.getMin()),
                Line.ABOUT));
    }

    /**
     * The sample itself, at twelve places on its tour. The triangles of the entities and proxies whose bounds a 55°
     * camera of 16:9 sees, against those of every model in its store. Terrain is in neither figure. The far field
     * reaches 8 km, but the woods end about 4 km from the tour.
     */
    static List<Line> valley(ProbeRunner runner, Mix mix) throws Exception {
        Figures triangles = runner.measure(Probe.VALLEY, new Land(mix, 0, true));
        return List.of(new Line(
                "`valley` seen out to 8 km, triangles drawn",
                text(
                        "%,.0f in the fullest view (%,.0f all round); its content has %,.0f",
                        triangles.get("inView"), triangles.get("allRound"), triangles.get("content")),
                triangles.get("inView") / triangles.get("content"),
                0.05));
    }
}
