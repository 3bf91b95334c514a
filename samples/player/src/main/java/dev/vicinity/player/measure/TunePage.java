package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Chart.Axis;
import dev.vicinity.player.measure.Chart.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page of a search: memory against pop-in for every setting that was tried. */
public final class TunePage {
    private static final double HEIGHT = 300;

    private TunePage() {}

    public static String of(String level, Outcome outcome) {
        Trial last = outcome.last();
        List<Html> verdict = outcome.verdict().stream()
                .map(line -> Html.of("<div>%s</div>", line))
                .toList();
        return Html.page(
                "Tuning of " + level,
                "Asked for: " + outcome.demands().describe() + " · "
                        + Units.seconds(last.figures().seconds()) + " of route · "
                        + Units.number(last.figures().readLatencyMs()) + " ms for each read",
                Html.box(outcome.isMet() ? "verdict" : "verdict failed", Html.of("%s", verdict)),
                Html.box(
                        "columns",
                        Html.section("Peak memory against nearest pop-in", plot(outcome)),
                        Html.section(
                                outcome.isMet() ? "The setting" : "The best setting, which was not written",
                                Html.table(List.of("Inner / outer radius", "Before", "Found"), comparison(outcome)),
                                Stream.concat(outcome.horizon().stream(), outcome.cautions().stream())
                                        .map(Html::note)
                                        .toList())),
                ArtTables.of(last.figures().art()),
                Html.box("columns", Html.section("Every replay, in order", replays(outcome))));
    }

    private static List<List<String>> comparison(Outcome outcome) {
        List<List<String>> rows = new ArrayList<>(outcome.changes());
        rows.add(row("nearest pop-in", outcome, trial -> Units.metres(trial.nearest())));
        rows.add(row(
                "5th percentile",
                outcome,
                trial -> Units.metres(trial.figures().popIn().fifthPercentileMetres())));
        rows.add(row("peak memory", outcome, trial -> Units.bytes((double) trial.bytes())));
        rows.add(row(
                "of that, art",
                outcome,
                trial -> Units.bytes((double) trial.figures().memory().artBytes())));
        rows.add(row(
                "wasted loads",
                outcome,
                trial -> Units.count(trial.figures().loads().wasted(), "cell", "cells")));
        return rows;
    }

    private static List<String> row(String name, Outcome outcome, Function<Trial, String> figure) {
        return List.of(name, figure.apply(outcome.original()), figure.apply(outcome.last()));
    }

    private static Html plot(Outcome outcome) {
        Demands demands = outcome.demands();
        Long limit = demands.bytes();
        double heaviest = 0;
        // Where layers have distances of their own, only shares of those can be compared.
        boolean inMetres = demands.byLayer().isEmpty();
        double demanded = inMetres ? demands.metres() : 100;
        double furthest = 1.25 * demanded;
        for (Trial trial : outcome.trials()) {
            heaviest = Math.max(heaviest, (double) trial.bytes());
            furthest = Math.max(furthest, Objects.requireNonNullElse(nearest(trial, demands), 0.0));
        }
        // A limit far above everything would flatten the plot.
        boolean showsLimit = limit != null && limit < 3 * heaviest;
        Axis across = Axis.upTo(furthest, value -> inMetres ? Units.metres(value) : Units.number(value) + " %");
        Chart chart = new Chart(
                        across,
                        Axis.upTo(Math.max(heaviest, limit != null && showsLimit ? (double) limit : 10), Units::bytes),
                        HEIGHT)
                .threshold(
                        demanded, "no pop-in within " + (inMetres ? Units.metres(demanded) : "each layer's distance"));
        if (limit != null && showsLimit) {
            chart.level((double) limit, "at most " + Units.bytes((double) limit));
        }
        for (Trial trial : outcome.trials().subList(1, outcome.trials().size() - 1)) {
            mark(chart, across, demands, demands.areMetBy(trial) ? Mark.DOT : Mark.TRIANGLE, trial);
        }
        mark(chart, across, demands, Mark.RING, outcome.original());
        mark(chart, across, demands, outcome.isMet() ? Mark.DIAMOND : Mark.TRIANGLE, outcome.last());
        return Html.of(
                "%s<p class=\"note legend\">%s</p>%s",
                chart.draw("Peak memory against the nearest pop-in, for each setting"),
                List.of(
                        Mark.RING.meaning("before"),
                        Mark.DOT.meaning("meets the demands"),
                        Mark.TRIANGLE.meaning("fails one"),
                        outcome.isMet() ? Mark.DIAMOND.meaning("chosen") : ""),
                Html.note("Lower and further right is better. A replay with no pop-in at all is at the right edge."));
    }

    private static @Nullable Double nearest(Trial trial, Demands demands) {
        return demands.byLayer().isEmpty() ? trial.nearest() : trial.nearestInPercent(demands);
    }

    private static void mark(Chart chart, Axis across, Demands demands, Mark mark, Trial trial) {
        chart.mark(
                mark,
                Objects.requireNonNullElse(nearest(trial, demands), across.to()),
                (double) trial.bytes(),
                trial.setting().describe());
    }

    private static Html replays(Outcome outcome) {
        List<List<String>> rows = new ArrayList<>();
        for (Trial trial : outcome.trials()) {
            rows.add(List.of(
                    trial.setting().describe(),
                    Units.metres(trial.nearest()),
                    Units.bytes((double) trial.bytes()),
                    !outcome.demands().showsNoPopIn(trial)
                            ? "pop-in"
                            : outcome.demands().affords(trial) ? "meets" : "too large"));
        }
        return Html.table(List.of("Load radii and budget", "Nearest pop-in", "Peak memory", "Demands"), rows);
    }
}
