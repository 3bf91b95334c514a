package dev.vicinity.internal.why;

import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Side;
import dev.vicinity.record.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What holds a whole layer below being activated: its own state or side, or an ancestor's. */
record Ceiling(String layer, String by, Rulebook rules) {
    /** Of a layer that is held down. */
    static Ceiling of(String layer, Rulebook rules) {
        LayerState state = rules.effectiveState(layer);
        String by = rules.lineage(layer).stream()
                .filter(name -> rules.layer(name).state() == state || isOfOtherSide(rules.layer(name), rules))
                .findFirst()
                .orElseThrow();
        return new Ceiling(layer, by, rules);
    }

    boolean isOwnSwitch() {
        return by.equals(layer) && !isOfOtherSide(rules.layer(by), rules);
    }

    /** What follows the layer in a sentence. */
    String predicate() {
        LayerRule rule = rules.layer(by);
        String under = by.equals(layer) ? "" : "is under " + Values.describe(by) + ", which ";
        if (isOfOtherSide(rule, rules)) {
            return under + "is for the " + word(rule.side()) + " while this is the " + word(rules.side());
        }
        return under + (rule.enabled() ? "has the state \"loaded\"" : "is switched off");
    }

    Cause cause() {
        LayerRule rule = rules.layer(by);
        String clause = "its layer " + predicate() + ": ";
        if (isOfOtherSide(rule, rules)) {
            return new Cause("wrong-side", clause + "run as the " + word(rule.side()) + ", or set side to false");
        }
        String which = isOwnSwitch() ? "it" : "that";
        return new Cause(
                (isOwnSwitch() ? "layer" : "ancestor") + (rule.enabled() ? "-loaded" : "-off"),
                clause + (rule.enabled() ? "activate " + which : "turn " + which + " on")
                        + " in the panel or with streaming.setLayer");
    }

    private static boolean isOfOtherSide(LayerRule rule, Rulebook rules) {
        return rule.side() != null && rule.side() != rules.side();
    }

    private static String word(@Nullable Side side) {
        return String.valueOf(side).toLowerCase(Locale.ROOT);
    }
}
