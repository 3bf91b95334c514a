package dev.vicinity.internal.tuning;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Traits;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works out what a tuning makes of some settings. What it passes and does not name gives way, and is noted. */
public final class Retuning {
    /** A radius that is carried along keeps this much of a band, since with none a cell at its edge would flicker. */
    private static final double CARRIED_BAND = 1.1;

    private Tuning asked;
    private Tuning applied;

    Retuning(Tuning asked) {
        this.asked = asked;
        this.applied = asked;
    }

    Tuning applied() {
        return applied;
    }

    WorldRule unpinnedWorld(WorldRule rule) {
        try {
            Radii radii = radii(Knob.world("loadRadius"), "unloadRadius", rule.radii());
            double factor = Objects.requireNonNullElse(asked.get(Knob.world("unloadFactor")), rule.unloadFactor());
            Radii active = radii(Knob.world("activateRadius"), "deactivateRadius", rule.activation());
            return rule.unpinned(radii, factor)
                    .changedBy(new Settings()
                            .activateRadius(Objects.requireNonNullElse(active.load(), 0.0))
                            .deactivateRadius(Objects.requireNonNullElse(active.unload(), 0.0))
                            .cooldown(
                                    Objects.requireNonNullElse(valueOf(Knob.world("cooldown"), rule.cooldown()), 0.0)));
        } catch (InputException e) {
            throw e.in(Scope.WORLD.section());
        }
    }

    /** Adds the pins of the rule before. {@code widest} gives, for a pin, the unload radius that it must stay beyond. */
    WorldRule pins(WorldRule unpinned, WorldRule before, DoubleUnaryOperator widest) {
        try {
            Knob pin = Knob.world("proxyRadius");
            Knob unloadPin = pin.beside("proxyUnloadRadius");
            Double inner = beyond(pin, before.proxyPin(), widest);
            Double outer = beyond(unloadPin, before.proxyUnloadPin(), widest);
            boolean carried = !Objects.equals(inner, before.proxyPin());
            if (carried && inner != null && outer != null && outer < justBeyond(inner) && !asked.has(unloadPin)) {
                outer = carry(unloadPin, justBeyond(inner));
            }
            Radii pins = radii(pin, "proxyUnloadRadius", new Radii(inner, outer));
            return unpinned.changedBy(new Settings()
                    .proxyRadius(Objects.requireNonNullElse(pins.load(), 0.0))
                    .proxyUnloadRadius(Objects.requireNonNullElse(pins.unload(), 0.0)));
        } catch (InputException e) {
            throw e.in(Scope.WORLD.section());
        }
    }

    LayerRule layer(String name, LayerRule rule) {
        try {
            Knob load = Knob.layer(name, "loadRadius");
            Knob least = load.beside("minRadius");
            Double leastAsked = asked.get(least);
            Double loadNamed = rule.radii().load();
            if (leastAsked != null && loadNamed != null && leastAsked > loadNamed && !asked.has(load)) {
                // A load radius that is carried counts as asked for, so that it carries the next in its turn.
                asked = asked.with(load, carry(load, justBeyond(leastAsked)));
            }
            Radii radii = radii(load, "unloadRadius", rule.radii());
            if (radii.load() != null && applied.has(load)) {
                asked = asked.with(load, radii.load());
            }
            Radii ring = inOrder(least, "loadRadius", valueOf(least, rule.minRadius()), radii.load());
            Radii active = radii(load.beside("activateRadius"), "deactivateRadius", rule.activation());
            LayerSettings settings = new LayerSettings()
                    .loadRadius(Objects.requireNonNullElse(radii.load(), 0.0))
                    .unloadRadius(Objects.requireNonNullElse(radii.unload(), 0.0))
                    .minRadius(Objects.requireNonNullElse(ring.load(), 0.0))
                    .activateRadius(Objects.requireNonNullElse(active.load(), 0.0))
                    .deactivateRadius(Objects.requireNonNullElse(active.unload(), 0.0))
                    .cooldown(valueOf(load.beside("cooldown"), rule.cooldown()))
                    .zoom(zoom(load.beside("zoomMin"), rule.zoom()));
            return rule.changedBy(settings);
        } catch (InputException e) {
            throw e.in(name).in(Scope.LAYER.section());
        }
    }

    /** All of a source's fields, checked. */
    Table source(String name, Table fields) {
        try {
            Knob load = Knob.source(name, "loadRadius");
            Radii radii = radii(load, "unloadRadius", Builtin.radii(fields));
            Radii active = radii(
                    load.beside("activateRadius"),
                    "deactivateRadius",
                    Traits.of(fields).activation());
            Table tuned = fields.with("loadRadius", radii.load())
                    .with("unloadRadius", radii.unload())
                    .with("activateRadius", active.load())
                    .with("deactivateRadius", active.unload());
            for (String field : List.of("lookAhead", "nearRadius")) {
                tuned = tuned.with(field, valueOf(load.beside(field), (Double) fields.get(field)));
            }
            Builtin.SOURCE_FIELDS.check(tuned);
            return tuned;
        } catch (InputException e) {
            throw e.in(name).in(Scope.SOURCE.section());
        }
    }

    private @Nullable Zoom zoom(Knob minKnob, @Nullable Zoom named) {
        Knob maxKnob = minKnob.beside("zoomMax");
        Double minNamed = named == null ? null : named.min();
        Double maxNamed = named == null ? null : named.max();
        Double min = valueOf(minKnob, minNamed);
        Double max = valueOf(maxKnob, maxNamed);
        if (min == null || max == null || min <= max) {
            return min == null && max == null ? null : new Zoom(min, max);
        }
        if (asked.has(minKnob) && asked.has(maxKnob)) {
            throw InputException.expected("at least the zoomMin of " + Values.describe(min), max)
                    .in("zoomMax");
        }
        // A height may be below 0, where a tenth of it would point the wrong way.
        return asked.has(minKnob)
                ? new Zoom(min, carry(maxKnob, justBeyond(min)))
                : new Zoom(carry(minKnob, Math.min(Math.floor(max / CARRIED_BAND), Math.ceil(max) - 1)), max);
    }

    private Radii radii(Knob innerKnob, String outerField, Radii named) {
        return inOrder(
                innerKnob,
                outerField,
                valueOf(innerKnob, named.load()),
                valueOf(innerKnob.beside(outerField), named.unload()));
    }

    private Radii inOrder(Knob innerKnob, String outerField, @Nullable Double inner, @Nullable Double outer) {
        Knob outerKnob = innerKnob.beside(outerField);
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

    private @Nullable Double beyond(Knob pin, @Nullable Double named, DoubleUnaryOperator widest) {
        if (named == null || asked.has(pin)) {
            return named;
        }
        double unload = widest.applyAsDouble(named);
        return named > unload ? named : carry(pin, justBeyond(unload));
    }

    /** As in the settings, 0 hands a radius back, unless it is a source's or the world's load radius. */
    private @Nullable Double valueOf(Knob knob, @Nullable Double named) {
        if (!asked.has(knob)) {
            return named;
        }
        Double value = asked.get(knob);
        boolean takesZero = !knob.field().endsWith("Radius")
                || knob.scope() == Scope.SOURCE
                || knob.equals(Knob.world("loadRadius"));
        return value == null || (value == 0 && !takesZero) ? null : value;
    }

    private double carry(Knob knob, double value) {
        applied = applied.with(knob, value);
        return value;
    }

    /** Where a radius ends up that this one carries along. */
    public static double justBeyond(double radius) {
        return Math.max(Math.rint(radius * CARRIED_BAND), Math.floor(radius) + 1);
    }
}
