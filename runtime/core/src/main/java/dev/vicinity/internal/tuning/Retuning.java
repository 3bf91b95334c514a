package dev.vicinity.internal.tuning;

import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out what a tuning makes of some settings. What it passes and does not name gives way, and is noted. */
final class Retuning {
    /** A radius that is carried along keeps this much of a band, since with none a cell at its edge would flicker. */
    private static final double CARRIED_BAND = 1.1;

    private final Tuning asked;
    private Tuning applied;

    Retuning(Tuning asked) {
        this.asked = asked;
        this.applied = asked;
    }

    Tuning applied() {
        return applied;
    }

    WorldRule world(WorldRule rule) {
        try {
            Radii radii = radii(Knob.world("loadRadius"), "unloadRadius", rule.radii());
            double factor = Objects.requireNonNullElse(asked.get(Knob.world("unloadFactor")), rule.unloadFactor());
            WorldRule unpinned = rule.unpinned(radii, factor);
            double unload = unpinned.content().outer();
            Knob pin = Knob.world("proxyRadius");
            Double inner = beyond(pin, rule.proxyPin(), unload);
            Double outer = beyond(pin.beside("proxyUnloadRadius"), rule.proxyUnloadPin(), unload);
            Radii pins = radii(pin, "proxyUnloadRadius", new Radii(inner, outer));
            return unpinned.changedBy(new Settings()
                    .proxyRadius(Objects.requireNonNullElse(pins.load(), 0.0))
                    .proxyUnloadRadius(Objects.requireNonNullElse(pins.unload(), 0.0)));
        } catch (InputException e) {
            throw e.in(Scope.WORLD.section());
        }
    }

    /** Of a layer or a source. */
    Radii radii(Scope scope, String name, Radii named) {
        try {
            return radii(new Knob(scope, name, "loadRadius"), "unloadRadius", named);
        } catch (InputException e) {
            throw e.in(name).in(scope.section());
        }
    }

    private Radii radii(Knob innerKnob, String outerField, Radii named) {
        Knob outerKnob = innerKnob.beside(outerField);
        Double inner = valueOf(innerKnob, named.load());
        Double outer = valueOf(outerKnob, named.unload());
        if (inner == null || outer == null || inner <= outer) {
            return new Radii(inner, outer);
        }
        if (!asked.has(outerKnob)) {
            return new Radii(inner, carry(outerKnob, justBeyond(inner)));
        }
        if (!asked.has(innerKnob)) {
            return new Radii(carry(innerKnob, Math.max(Math.floor(outer / CARRIED_BAND), Math.min(outer, 1))), outer);
        }
        throw InputException.expected("at least the " + innerKnob.field() + " of " + Values.describe(inner), outer)
                .in(outerField);
    }

    private @Nullable Double beyond(Knob pin, @Nullable Double named, double unload) {
        return named == null || named > unload || asked.has(pin)
                ? named
                : Double.valueOf(carry(pin, justBeyond(unload)));
    }

    /** As in the settings, 0 hands a radius back, unless it is a source's or the world's load radius. */
    private @Nullable Double valueOf(Knob knob, @Nullable Double named) {
        if (!asked.has(knob)) {
            return named;
        }
        Double value = asked.get(knob);
        boolean takesZero = knob.scope() == Scope.SOURCE || knob.equals(Knob.world("loadRadius"));
        return value == null || (value == 0 && !takesZero) ? null : value;
    }

    private double carry(Knob knob, double value) {
        applied = applied.with(knob, value);
        return value;
    }

    private static double justBeyond(double radius) {
        return Math.max(Math.rint(radius * CARRIED_BAND), Math.floor(radius) + 1);
    }
}
