package dev.vicinity.inspector.internal.model;

import static java.util.Objects.requireNonNull;

import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The world's pinned proxy radii, which a tuned unload radius carries along whenever a tuning file is applied. */
final class Pins {
    static final List<Knob> KNOBS = List.of(Knob.world("proxyRadius"), Knob.world("proxyUnloadRadius"));

    private Pins() {}

    /**
     * The tuned radii that reach a pin of the script's, now that some knobs have been handed back. They must go too, or the next
     * run would differ from this one.
     */
    static Set<Knob> reachingAfter(Set<Knob> handedBack, Tuning named, Tuning own) {
        Set<Knob> reaching = new LinkedHashSet<>();
        for (Knob pin : KNOBS) {
            Double metres = named.get(pin);
            if (metres == null || !metres.equals(own.get(pin))) {
                continue;
            }
            for (Knob knob : named.knobs()) {
                boolean isConcerned = Stream.of(pin, knob.beside(Rings.LOAD), knob.beside(Rings.UNLOAD))
                        .anyMatch(handedBack::contains);
                if (knob.scope() != Scope.WORLD
                        && isConcerned
                        && unloadRadius(named, knob) >= metres
                        && unloadRadius(own, knob) < metres) {
                    reaching.add(knob.beside(Rings.LOAD));
                    reaching.add(knob.beside(Rings.UNLOAD));
                }
            }
        }
        return reaching;
    }

    /** Of a knob's layer or source. 0 if that names no radius. */
    private static double unloadRadius(Tuning tuning, Knob knob) {
        double load = Objects.requireNonNullElse(tuning.get(knob.beside(Rings.LOAD)), 0.0);
        double factor = requireNonNull(tuning.get(Knob.world("unloadFactor")));
        return Objects.requireNonNullElse(tuning.get(knob.beside(Rings.UNLOAD)), load * factor);
    }
}
