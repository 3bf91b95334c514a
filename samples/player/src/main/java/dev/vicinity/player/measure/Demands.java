package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * No pop-in within so many metres, and perhaps no more than so many bytes of standing content and its art.
 *
 * @param metres for the layers that have no distance of their own; 0 if nothing is asked of those
 */
public record Demands(
        double metres,
        Map<String, Double> byLayer,
        @Nullable Long bytes) {
    public static final Demands NONE = new Demands(0, Map.of(), null);

    public double metres(String layer) {
        return byLayer.getOrDefault(layer, metres);
    }

    public double widest() {
        return byLayer.values().stream().reduce(metres, Math::max);
    }

    /** The widest of those of a dial's layers. */
    double metres(Dial dial) {
        return dial.layers().stream().mapToDouble(this::metres).max().orElse(0);
    }

    /** By how much a spot is too near. */
    double shortfall(Spot spot) {
        return metres(spot.layer()) - spot.metres();
    }

    boolean affords(Trial trial) {
        return bytes == null || trial.bytes() <= bytes;
    }

    /** Inside too small a radius, content may show no fault only because it never comes at all. */
    boolean showsNoPopIn(Trial trial) {
        Setting setting = trial.setting();
        return trial.isClean() && setting.dials().stream().allMatch(dial -> setting.radius(dial) >= metres(dial));
    }

    boolean areMetBy(Trial trial) {
        return showsNoPopIn(trial) && affords(trial);
    }

    String describe() {
        return "no pop-in within " + describeDistances()
                + (bytes == null ? "" : ", and at most " + Units.bytes((double) bytes) + " resident");
    }

    String describeDistances() {
        List<String> parts = new ArrayList<>();
        byLayer.keySet().forEach(layer -> parts.add(describe(layer)));
        if (metres > 0) {
            parts.add(Units.metres(metres) + (byLayer.isEmpty() ? "" : " for the rest"));
        }
        return String.join(", ", parts);
    }

    /** The distance that holds for a layer. */
    String describe(String layer) {
        return Units.metres(metres(layer)) + (byLayer.containsKey(layer) ? " for " + Values.describe(layer) : "");
    }
}
