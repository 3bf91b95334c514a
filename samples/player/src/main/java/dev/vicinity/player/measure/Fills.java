package dev.vicinity.player.measure;

import dev.vicinity.Streaming;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.player.measure.Figures.Unavoidable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3dc;

/**
 * The loading that follows a source's arrival, which no setting could have done ahead. It covers only the cells that were
 * in range on arrival, and only for a while, or a budget too small ever to catch up would excuse itself.
 */
final class Fills {
    static final double LONGEST_SECONDS = 5;

    private record Fill(double began, Vector3dc centre, double radius, Map<String, Double> layerRadii) {}

    private final List<Fill> open = new ArrayList<>();
    private long arrivals;
    private long groups;
    private double longest;

    void begin(Streaming streaming, SourceInfo source, double seconds) {
        Map<String, Double> radii = new HashMap<>();
        for (LayerInfo layer : streaming.layers()) {
            double radius = Objects.requireNonNullElse(layer.loadRadius(), source.loadRadius());
            radii.put(layer.name(), source.capLayers() ? Math.min(radius, source.loadRadius()) : radius);
        }
        open.add(new Fill(seconds, source.position(), source.loadRadius(), radii));
        arrivals++;
    }

    boolean cover(Layout layout, String layer, String key) {
        return open.stream()
                .anyMatch(fill -> layout.square(layer, key, fill.centre).distanceFrom(fill.centre)
                        <= fill.layerRadii.getOrDefault(layer, fill.radius));
    }

    void countLanding(double seconds) {
        groups++;
        longest = Math.max(longest, seconds - open.get(0).began);
    }

    void endStep(double seconds, boolean settled) {
        open.removeIf(fill -> settled || seconds - fill.began >= LONGEST_SECONDS);
    }

    Unavoidable figures() {
        return new Unavoidable(arrivals, groups, Units.rounded(longest));
    }
}
