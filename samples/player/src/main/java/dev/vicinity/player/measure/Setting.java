package dev.vicinity.player.measure;

import static java.util.Objects.requireNonNull;

import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The radii that are in force, and the budget. */
public record Setting(Map<Dial, Pair> radii, long budget) {
    record Pair(double load, double unload) {}

    /** A tuning with these numbers in the place of its own. */
    public Tuning over(Tuning existing) {
        Tuning tuning = existing.with(Knob.world("budget"), (double) budget);
        for (Map.Entry<Dial, Pair> each : radii.entrySet()) {
            Knob knob = each.getKey().knob();
            Pair pair = each.getValue();
            tuning = tuning.with(knob, pair.load).with(knob.beside("unloadRadius"), pair.unload);
            // A tuning may not name a pin that its own radii have passed.
            for (String pin : knob.scope() == Tuning.Scope.WORLD
                    ? List.of("proxyRadius", "proxyUnloadRadius")
                    : List.<String>of()) {
                Double pinned = tuning.get(knob.beside(pin));
                if (pinned != null && pinned > 0 && pinned <= pair.unload) {
                    tuning = tuning.without(knob.beside(pin));
                }
            }
        }
        return tuning;
    }

    Set<Dial> dials() {
        return radii.keySet();
    }

    double radius(Dial dial) {
        return requireNonNull(radii.get(dial)).load;
    }

    Setting with(Dial dial, double wanted) {
        double radius = Math.max(wanted, dial.least());
        Map<Dial, Pair> changed = new LinkedHashMap<>(radii);
        changed.put(dial, new Pair(radius, Math.max(radius, Math.rint(radius * dial.band()))));
        return new Setting(changed, budget);
    }

    Setting withBudget(long other) {
        return new Setting(radii, other);
    }

    String describe() {
        StringJoiner text = new StringJoiner(", ");
        dials().forEach(dial -> text.add(dial.describe() + " " + Units.metres(radius(dial))));
        return text.add(describeBudget()).toString();
    }

    String describe(Dial dial) {
        return Units.metres(radius(dial)) + " / " + Units.metres(requireNonNull(radii.get(dial)).unload);
    }

    String describeBudget() {
        return Units.count(budget, "entity", "entities") + " a step";
    }
}
