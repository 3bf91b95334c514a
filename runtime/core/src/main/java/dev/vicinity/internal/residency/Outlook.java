package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that the rule depends on, at one moment. */
public final class Outlook {
    private final WorldRule world;
    private final Map<String, LayerRule> layers;
    private final List<Source> sources;
    private final List<Reach> regions;
    private final Map<String, List<Reach>> reachesByLayer = new HashMap<>(4);

    /** The map and the lists must never change. A layer that the map lacks has the default rule. */
    public Outlook(WorldRule world, Map<String, LayerRule> layers, List<Source> sources, List<Reach> regions) {
        this.regions = regions;
        this.world = world;
        this.layers = layers;
        this.sources = sources;
    }

    /** One reach for each source and each held region; none in a layer that is off. */
    public List<Reach> reaches(String layer) {
        List<Reach> known = reachesByLayer.get(layer);
        if (known == null) {
            known = reaches(layers.getOrDefault(layer, LayerRule.DEFAULT));
            reachesByLayer.put(layer, known);
        }
        return known;
    }

    public boolean isOff(String layer) {
        return !layers.getOrDefault(layer, LayerRule.DEFAULT).enabled();
    }

    /** One reach for each source, whose content band is its widest far field in any layer. */
    public List<Reach> farFields() {
        return sources.stream()
                .map(source -> {
                    Band widest = Stream.concat(Stream.of(LayerRule.DEFAULT), layers.values().stream())
                            .filter(LayerRule::enabled)
                            .map(rule -> world.far(world.content(source, rule)))
                            .max(Comparator.comparingDouble(Band::inner))
                            .orElseThrow();
                    return new Reach(source.x(), source.z(), 0, 0, widest, widest);
                })
                .toList();
    }

    /** The reaches that a layer with this rule would have. */
    public List<Reach> reaches(LayerRule rule) {
        if (!rule.enabled()) {
            return List.of();
        }
        List<Reach> reaches = new ArrayList<>(sources.size());
        for (Source source : sources) {
            Band content = world.content(source, rule);
            reaches.add(new Reach(source.x(), source.z(), 0, 0, content, world.far(content)));
        }
        reaches.addAll(regions);
        return reaches;
    }

    /** Whether any source may hold anything, even a proxy, in a square. */
    public boolean reachesInto(String layer, CellKey key, double size) {
        for (Reach reach : reaches(layer)) {
            if (reach.distanceTo(key, size) <= reach.far().outer() + 1) {
                return true;
            }
        }
        return false;
    }

    /** From a square to the nearest source; infinite if there is none. */
    public double distanceTo(CellKey key, double cellSize) {
        double nearest = Double.POSITIVE_INFINITY;
        for (Source source : sources) {
            nearest = Math.min(nearest, key.distanceFrom(source.x(), source.z(), cellSize));
        }
        return nearest;
    }
}
