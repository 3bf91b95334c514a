package dev.vicinity.player.measure;

import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.record.Values;
import java.util.Set;

/**
 * A pair of radii that is in force for some layers around some sources.
 *
 * @param band what the search makes the unload radius, as a multiple of the load radius
 * @param least below this, a layer with a minimum radius would be left with nothing to load
 */
record Dial(Knob knob, double band, double least, Set<String> layers, Set<String> sources) {
    boolean governs(Spot spot) {
        return layers.contains(spot.layer()) && sources.contains(spot.source());
    }

    String describe() {
        return describe(knob);
    }

    static String describe(Knob knob) {
        return switch (knob.scope()) {
            case WORLD -> "world";
            case LAYER -> "layer " + Values.describe(knob.name());
            case SOURCE -> "source " + Values.describe(knob.name());
        };
    }
}
