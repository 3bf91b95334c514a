package dev.vicinity.player.measure;

import static java.util.Objects.requireNonNull;

import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The radii that are in force, the budget, and where the far field is held. */
public record Setting(
        Map<Dial, Pair> radii, long budget, @Nullable Horizon horizon) {
    record Pair(double load, double unload) {}

    /** A tuning with these numbers in the place of its own. */
    public Tuning over(Tuning existing) {
        Tuning tuning = existing.with(Knob.world("budget"), (double) budget);
        for (Map.Entry<Dial, Pair> each : radii.entrySet()) {
            Knob knob = each.getKey().knob();
            Pair pair = each.getValue();
            tuning = tuning.with(knob, pair.load).with(knob.beside("unloadRadius"), pair.unload);
        }
        return horizon == null ? tuning : tuning.overlaidWith(horizon.changedPins(radii));
    }

    /** The same for a level that another setting may have been tried in. */
    public Tuning overAnother(Tuning existing) {
        return over(horizon == null ? existing : existing.overlaidWith(horizon.pinsBefore()));
    }

    public Setting with(Horizon held) {
        return new Setting(radii, budget, held);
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
        return new Setting(changed, budget, horizon);
    }

    Setting withBudget(long other) {
        return new Setting(radii, other, horizon);
    }

    String describe() {
        StringJoiner text = new StringJoiner(", ");
        dials().forEach(dial -> text.add(dial.describe() + " " + Units.metres(radius(dial))));
        return text.add(describeBudget()).toString();
    }

    String describe(Dial dial) {
        return RadiiInForce.describe(radius(dial), requireNonNull(radii.get(dial)).unload);
    }

    String describeBudget() {
        return Units.count(budget, "entity", "entities") + " a step";
    }
}
