package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.vicinity.player.measure.Figures.Peak;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a search ended. {@code last} is its best setting, as a replay from a new start found it. */
public record Outcome(Demands demands, Trial original, Trial last, List<Trial> trials) {
    public boolean isMet() {
        return demands.areMetBy(last);
    }

    /** What was found, or which demand fails and where. */
    public List<String> verdict() {
        if (isMet()) {
            return List.of("Confirmed by a replay from a new start: " + demands.describe() + ". Peak memory is "
                    + Units.bytes((double) last.bytes()) + ", and was " + Units.bytes((double) original.bytes())
                    + ".");
        }
        if (!last.isClean()) {
            return List.of("No setting meets --no-pop-in " + Units.metres(demands.metres()) + ". Even with "
                    + last.setting().describe() + ", " + last.faults().get(0).describe() + ".");
        }
        List<String> lines = new ArrayList<>();
        Peak peak = last.figures().peak();
        String limit = Units.bytes((double) requireNonNull(demands.bytes()));
        lines.add("No setting meets --max-resident " + limit + ". The cheapest with no pop-in within "
                + Units.metres(demands.metres()) + " (" + last.setting().describe() + ") reaches "
                + Units.bytes((double) last.bytes()) + ", " + Units.seconds(peak.seconds()) + " in" + where(peak)
                + ".");
        trials.stream()
                .filter(trial -> demands.affords(trial) && !trial.isClean())
                .max(comparingDouble(trial -> trial.faults().get(0).spot().metres()))
                .ifPresent(trial -> lines.add("With the best that fits in " + limit + ", "
                        + trial.faults().get(0).describe() + "."));
        return lines;
    }

    /** For each radius and the budget: its name, what it was, and what it is in the best setting. */
    public List<List<String>> changes() {
        Setting was = original.setting();
        Setting now = last.setting();
        List<List<String>> rows = new ArrayList<>();
        for (Dial dial : now.dials()) {
            rows.add(List.of(dial.describe(), was.describe(dial), now.describe(dial)));
        }
        rows.add(List.of("budget", was.describeBudget(), now.describeBudget()));
        return rows;
    }

    /** What the demands do not cover: each layer that the route does not put to the test, and what diagnose finds. */
    public List<String> cautions() {
        return Stream.concat(
                        last.figures().layers().stream()
                                .filter(layer -> layer.popIn().groups() == 0)
                                .map(layer -> "Nothing of the layer " + Values.describe(layer.layer())
                                        + " lands along this route, so the route does not test its radius."),
                        last.figures().diagnose().stream().map(finding -> finding.code() + ": " + finding.text()))
                .toList();
    }

    private static String where(Peak peak) {
        Figures.Holder holder = peak.heaviest();
        return holder == null
                ? ""
                : ", most of it in the layer " + Values.describe(holder.layer()) + ", with the source "
                        + Values.describe(holder.source()) + " at " + Units.place(holder.x(), holder.z());
    }
}
