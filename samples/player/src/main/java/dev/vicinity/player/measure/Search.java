package dev.vicinity.player.measure;

import static java.util.Comparator.comparingLong;

import dev.vicinity.player.measure.Trial.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds the cheapest setting that shows no pop-in within a distance. A fault names its layer and its source, and so the
 * radius to blame: one replay therefore tells of every radius at once, and they are all searched side by side.
 */
public final class Search {
    /** Replays the route. */
    public interface Bench {
        /** In a level that may have been used before. */
        Trial quickly(Setting setting) throws InterruptedException, IOException;

        /** From a new start of the level. */
        Trial afresh(Setting setting) throws InterruptedException, IOException;

        /** Hears what the search does next, and about how many replays are left. */
        void turnsTo(String stage, int replaysLeft);
    }

    private static final Comparator<Trial> CHEAPEST_FIRST = comparingLong(Trial::bytes)
            .thenComparingLong(trial -> trial.setting().budget());

    private static final long GREATEST_BUDGET = 4096;
    private static final int LEAST_BUDGET_POWER = 4;
    private static final List<Double> SCALES = List.of(0.25, 0.5, 0.75, 1.5, 2.0);
    private static final int REPLAYS_AFTER_THE_RADII = 9;

    /** No replay that is only for the plot should be the one that runs out of memory. */
    private static final long SAFE_BYTES = 4_000_000;

    private static final double WIDEST_MARGIN_METRES = 1000;

    private final Bench bench;
    private final Demands demands;
    private final Trial original;

    private final List<Trial> trials = new ArrayList<>();

    /** For each dial, the widest radius that is known to be too small. */
    private final Map<Dial, Double> tooSmall = new HashMap<>();

    /** {@code original} is a replay of the level as it is. */
    public Search(Bench bench, Demands demands, Trial original) {
        this.bench = bench;
        this.demands = demands;
        this.original = original;
    }

    public Outcome run() throws InterruptedException, IOException {
        if (original.setting().dials().isEmpty() && original.figures().peak().residentBytes() == 0) {
            throw new IllegalStateException("nothing is streamed along this route, so there is nothing to tune"
                    + original.figures().diagnose().stream()
                            .map(finding -> "\n" + finding.text())
                            .collect(Collectors.joining()));
        }
        trials.add(original);
        Setting setting = original.setting()
                .withBudget(Math.max(GREATEST_BUDGET, original.setting().budget()));
        for (Dial dial : setting.dials()) {
            setting = setting.with(dial, least(dial));
            tooSmall.put(dial, least(dial) - 1);
        }
        bench.turnsTo("widening", REPLAYS_AFTER_THE_RADII + 5);
        Trial widened = widen(setting, false);
        if (widened.isClean()) {
            narrow(widened.setting());
            economise(cheapest().orElse(widened));
            sketchCurve(cheapest().orElse(widened));
        }
        bench.turnsTo("confirming", 1);
        Trial confirmed = widen(cheapest().orElse(widened).setting(), true);
        return new Outcome(demands, original, confirmed, List.copyOf(trials));
    }

    /** Widens each radius at fault by what it fell short, and by at least twice as much each time. */
    private Trial widen(Setting start, boolean afresh) throws InterruptedException, IOException {
        Map<Dial, Double> steps = new HashMap<>();
        Setting setting = start;
        while (true) {
            Trial trial = afresh ? noted(bench.afresh(setting)) : noted(bench.quickly(setting));
            for (Dial dial : setting.dials()) {
                Optional<Fault> fault = faultOf(dial, trial);
                if (fault.isPresent()) {
                    double shortfall = demands.shortfall(fault.get().spot());
                    double step = Math.ceil(Math.max(Math.max(1, shortfall), 2 * steps.getOrDefault(dial, 0.0)));
                    double widest = Math.max(
                            least(dial) + WIDEST_MARGIN_METRES,
                            original.setting().radius(dial));
                    steps.put(dial, step);
                    tooSmall.put(dial, setting.radius(dial));
                    setting = setting.with(dial, Math.min(setting.radius(dial) + step, widest));
                }
            }
            if (trial.isClean() || setting.equals(trial.setting())) {
                return trial;
            }
        }
    }

    /** Halves the gap between each radius that did and the widest that did not. */
    private void narrow(Setting start) throws InterruptedException, IOException {
        Setting enough = start;
        while (true) {
            Setting halfway = enough;
            double widestGap = 0;
            for (Dial dial : enough.dials()) {
                double gap = enough.radius(dial) - tooSmall.getOrDefault(dial, least(dial));
                widestGap = Math.max(widestGap, gap);
                halfway = halfway.with(dial, enough.radius(dial) - Math.floor(gap / 2));
            }
            if (halfway.equals(enough)) {
                break;
            }
            bench.turnsTo("narrowing", REPLAYS_AFTER_THE_RADII + 1 + Math.getExponent(widestGap));
            Trial trial = noted(bench.quickly(halfway));
            for (Dial dial : enough.dials()) {
                if (faultOf(dial, trial).isPresent()) {
                    tooSmall.put(dial, halfway.radius(dial));
                } else {
                    enough = enough.with(dial, halfway.radius(dial));
                }
            }
        }
        Setting found = enough;
        // The radii share one disk, so what did for each alone may fall a little short for all together.
        if (trials.stream()
                .noneMatch(trial -> trial.isClean() && trial.setting().equals(found))) {
            widen(found, false);
        }
    }

    /** Halves its way to the least power of two that shows no fault and takes no more memory. */
    private void economise(Trial start) throws InterruptedException, IOException {
        // A smaller budget would slow the layers of which nothing is demanded, and no replay would show it.
        int tooLittle = Math.max(
                        LEAST_BUDGET_POWER,
                        demands.metres() > 0
                                ? 0
                                : powerToHold(original.setting().budget()))
                - 1;
        int enough = powerToHold(start.setting().budget());
        bench.turnsTo("budgets", REPLAYS_AFTER_THE_RADII);
        while (enough - tooLittle > 1) {
            int power = (enough + tooLittle) / 2;
            Trial trial = noted(bench.quickly(start.setting().withBudget(1L << power)));
            if (trial.isClean() && trial.bytes() <= start.bytes()) {
                enough = power;
            } else {
                tooLittle = power;
            }
        }
    }

    /** The search itself stays close to its answer. These show what less or more would give. */
    private void sketchCurve(Trial best) throws InterruptedException, IOException {
        bench.turnsTo("plotting", SCALES.size() + 1);
        for (double scale : SCALES) {
            if (scale < 1 || scale * scale * (double) best.bytes() <= (double) Math.max(original.bytes(), SAFE_BYTES)) {
                Setting scaled = best.setting();
                for (Dial dial : scaled.dials()) {
                    scaled = scaled.with(dial, Math.ceil(scale * scaled.radius(dial)));
                }
                noted(bench.quickly(scaled));
            }
        }
    }

    private double least(Dial dial) {
        return Math.ceil(demands.metres(dial));
    }

    private static int powerToHold(long budget) {
        return Long.SIZE - Long.numberOfLeadingZeros(budget - 1);
    }

    private Optional<Trial> cheapest() {
        return trials.stream().filter(demands::showsNoPopIn).min(CHEAPEST_FIRST);
    }

    private Trial noted(Trial trial) {
        trials.add(trial);
        return trial;
    }

    private static Optional<Fault> faultOf(Dial dial, Trial trial) {
        return trial.faults().stream()
                .filter(fault -> dial.governs(fault.spot()))
                .findFirst();
    }
}
