package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellArt;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a search ended. {@code last} is its best setting, as a replay from a new start found it. */
public record Outcome(Demands demands, Trial original, Trial last, List<Trial> trials) {
    private static final int HEAVIEST_NAMED = 3;

    public boolean isMet() {
        return demands.areMetBy(last);
    }

    /** What was found, or which demand fails and where. */
    public List<String> verdict() {
        if (isMet()) {
            return List.of("Confirmed by a replay from a new start: " + demands.describe() + ". Peak memory is "
                    + last.figures().memory().describe() + ", and was "
                    + original.figures().memory().describe()
                    + ".");
        }
        if (!last.isClean()) {
            return List.of("No setting meets --no-pop-in "
                    + demands.describe(last.faults().get(0).spot().layer()) + ". Even with "
                    + last.setting().describe() + ", " + last.faults().get(0).describe() + ".");
        }
        List<String> lines = new ArrayList<>();
        String limit = Units.bytes((double) requireNonNull(demands.bytes()));
        lines.add("No setting meets --max-resident " + limit + ". The cheapest with no pop-in within "
                + demands.describeDistances() + " (" + last.setting().describe() + ") reaches "
                + last.figures().memory().describe() + ", "
                + Units.seconds(last.figures().memory().seconds()) + " in" + where(last.figures())
                + ".");
        trials.stream()
                .filter(trial -> demands.affords(trial) && !trial.isClean())
                .min(comparingDouble(
                        trial -> demands.shortfall(trial.faults().get(0).spot())))
                .ifPresent(trial -> lines.add("With the best that fits in " + limit + ", "
                        + trial.faults().get(0).describe() + "."));
        return lines;
    }

    /** A line for the heaviest files under the best setting, and one for the cells; none if no art stood. */
    public List<String> heaviestArt() {
        Figures.Art art = last.figures().art();
        return Stream.of(
                        ranking(
                                "files",
                                art.heaviestFiles().stream()
                                        .map(file -> weighed(Values.describe(file.name()), file.bytes()))),
                        ranking("cells", art.heaviestCells().stream().map(cell -> weighed(name(cell), cell.bytes()))))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** For each radius that was searched or has changed with one, and the budget: its name, what it was, and what it is in the best setting. */
    public List<List<String>> changes() {
        Setting was = original.setting();
        Setting now = last.setting();
        List<List<String>> rows = new ArrayList<>();
        for (Dial dial : now.dials()) {
            rows.add(List.of(dial.describe(), was.describe(dial), now.describe(dial)));
        }
        Set<String> listed = rows.stream().map(row -> row.get(0)).collect(Collectors.toSet());
        last.radii().texts().forEach((name, text) -> {
            String before = original.radii().texts().getOrDefault(name, text);
            if (!listed.contains(name) && !before.equals(text)) {
                rows.add(List.of(name, before, text));
            }
        });
        rows.add(List.of("budget", was.describeBudget(), now.describeBudget()));
        return rows;
    }

    /** Says so if the best setting pins the far field where the level did not. */
    public Optional<String> horizon() {
        Setting best = last.setting();
        return Optional.ofNullable(best.horizon())
                .map(horizon -> horizon.changedPins(best.radii()).get(Knob.world("proxyRadius")))
                .map(pin -> "The far field is pinned at " + Units.metres(pin)
                        + ", and does not follow these radii. --horizon chooses otherwise.");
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

    private static String ranking(String what, Stream<String> heaviestFirst) {
        String few = heaviestFirst.limit(HEAVIEST_NAMED).collect(Collectors.joining(", "));
        return few.isEmpty() ? "" : "The " + what + " with the most art: " + few + ".";
    }

    private static String weighed(String name, long bytes) {
        return name + " (" + Units.bytes((double) bytes) + ")";
    }

    private static String name(CellArt cell) {
        return cell.key() + " of the layer " + Values.describe(cell.layer());
    }

    private static String where(Figures figures) {
        Figures.Memory memory = figures.memory();
        if (memory.artBytes() > memory.contentBytes()) {
            CellArt cell = memory.heaviestCell();
            return cell == null ? "" : ", when the heaviest cell is " + weighed(name(cell), cell.bytes());
        }
        Figures.Holder holder = figures.peak().heaviest();
        return holder == null
                ? ""
                : ", most of it in the layer " + Values.describe(holder.layer()) + ", with the source "
                        + Values.describe(holder.source()) + " at " + Units.place(holder.x(), holder.z());
    }
}
