package dev.vicinity.simulation;

import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.option.LayerState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * What the rule says of the cell at a place whatever went before, by brute force from the settings in force. Where a band, a
 * camera's view or a box around content decides, it says nothing.
 */
final class Rule {
    final Config config;

    private final Game game;
    private final List<SourceInfo> sources;
    private final Map<String, LayerInfo> layers = new HashMap<>();

    Rule(Game game) {
        this.game = game;
        config = game.run.streaming.config();
        sources = game.run.streaming.sources().stream()
                .filter(SourceInfo::enabled)
                .toList();
        game.run.streaming.layers().forEach(layer -> layers.put(layer.name(), layer));
    }

    /** The middle of a cell. */
    Vector3d placeOf(String layerName, String key) {
        LayerInfo layer = layers.get(layerName);
        double[] axes = Stream.of(key.split(":", -1))
                .mapToDouble(axis -> Integer.parseInt(axis) + 0.5)
                .toArray();
        return new Vector3d(axes[0] * side(layer), axes[1] * layer.cellHeight(), axes[axes.length - 1] * side(layer))
                .add(origin());
    }

    /** Whether a group whose root is there must stand. */
    boolean wants(String layerName, Vector3dc place) {
        LayerInfo layer = layers.get(layerName);
        if (layer.effectiveState() == LayerState.UNLOADED || layer.persistent()) {
            return layer.effectiveState() != LayerState.UNLOADED;
        }
        if (isMeasured(layer)
                && (layer.minRadius() > 0
                        || bearingOn(layer, "exclude").findAny().isPresent())) {
            return false;
        }
        return !isExcluded(layer, place)
                && bearingOn(layer, "include").anyMatch(source -> {
                    double distance =
                            isMeasured(layer) ? distance(layer, source, place, place) : toCell(layer, source, place);
                    double reach = source.shape().equals("circle") ? load(layer, source) : source.nearRadius();
                    return distance >= layer.minRadius() && distance <= Math.min(reach, load(layer, source));
                });
    }

    boolean isPersistent(String layerName) {
        return layers.get(layerName).persistent();
    }

    /** Whether the memory limit may keep out the cell there, as it may any but a source's own and a persistent one. */
    boolean mayBeCut(String layerName, Vector3dc place) {
        LayerInfo layer = layers.get(layerName);
        String key = game.run.streaming.cellAt(place, layerName);
        return config.memoryLimit() > 0
                && !layer.persistent()
                && bearingOn(layer, "include")
                        .noneMatch(source -> game.run
                                .streaming
                                .cellAt(source.position(), layerName)
                                .equals(key));
    }

    /** Whether it may, and says that it does. */
    boolean isCut(String layerName, Vector3dc place) {
        return mayBeCut(layerName, place)
                && game.run
                        .streaming
                        .explain(game.run.streaming.cellAt(place, layerName), layerName)
                        .reason()
                        .equals("memory");
    }

    /** Whether the cell there must be released, once no source moves and every cooldown is over. */
    boolean refuses(String layerName, Vector3dc place) {
        LayerInfo layer = layers.get(layerName);
        if (layer.effectiveState() == LayerState.UNLOADED || layer.persistent()) {
            return layer.effectiveState() == LayerState.UNLOADED;
        }
        return !isMeasured(layer)
                && (isExcluded(layer, place)
                        || bearingOn(layer, "include").allMatch(source -> {
                            double distance = toCell(layer, source, place);
                            return distance > unload(layer, source)
                                    || distance < layer.minRadius() / config.unloadFactor();
                        }));
    }

    /** Whether a layer is off, or any exclusion bears on it. */
    boolean mayBar(String layerName) {
        LayerInfo layer = layers.get(layerName);
        return layer.effectiveState() == LayerState.UNLOADED
                || bearingOn(layer, "exclude").findAny().isPresent();
    }

    /** Whether what the sources did a while ago may still hold a cell of this layer. */
    boolean looksBack(String layerName) {
        return game.has(Feature.COOLDOWN)
                || bearingOn(layers.get(layerName), "include").anyMatch(source -> source.lookAhead() > 0);
    }

    /** Whether the cell there must show either its content or its proxy. */
    boolean shows(String layerName, Vector3dc place) {
        LayerInfo layer = layers.get(layerName);
        return layer.effectiveState() == LayerState.ACTIVATED
                && !layer.persistent()
                && layer.minRadius() == 0
                && bearingOn(layer, "include")
                        .anyMatch(source -> game.has(Feature.PINNED_FAR_FIELD)
                                || (!isMeasured(layer) && toCell(layer, source, place) <= 4 * unload(layer, source)));
    }

    private boolean isExcluded(LayerInfo layer, Vector3dc place) {
        return bearingOn(layer, "exclude").anyMatch(source -> toCell(layer, source, place) <= source.loadRadius());
    }

    private Stream<SourceInfo> bearingOn(LayerInfo layer, String mode) {
        return sources.stream()
                .filter(source -> source.mode().equals(mode)
                        && (source.layers() == null || source.layers().contains(layer.name()))
                        && (mode.equals("exclude")
                                || layer.zoom() == null
                                || source.position().y() >= layer.zoom().min()));
    }

    private double load(LayerInfo layer, SourceInfo source) {
        return Objects.requireNonNullElse(layer.loadRadius(), source.loadRadius());
    }

    private double unload(LayerInfo layer, SourceInfo source) {
        return Objects.requireNonNullElse(
                layer.unloadRadius(),
                layer.loadRadius() == null ? source.unloadRadius() : config.unloadFactor() * layer.loadRadius());
    }

    private double toCell(LayerInfo layer, SourceInfo source, Vector3dc place) {
        Vector3d size = new Vector3d(side(layer), layer.cellHeight() > 0 ? layer.cellHeight() : 1, side(layer));
        Vector3d min =
                new Vector3d(place).sub(origin()).div(size).floor().mul(size).add(origin());
        return distance(layer, source, min, size.add(min));
    }

    private double distance(LayerInfo layer, SourceInfo source, Vector3dc min, Vector3dc max) {
        Vector3d from = new Vector3d(source.position());
        if (config.wrap() != null) {
            from.x += Game.PERIOD * Math.rint((min.x() - from.x) / Game.PERIOD);
            from.z += Game.PERIOD * Math.rint((min.z() - from.z) / Game.PERIOD);
        }
        Vector3d gap = new Vector3d(from).max(min).min(max).sub(from);
        return Math.sqrt(gap.x * gap.x + gap.z * gap.z + (layer.cellHeight() > 0 ? gap.y * gap.y : 0));
    }

    private Vector3d origin() {
        return new Vector3d(config.gridOrigin().x(), 0, config.gridOrigin().z());
    }

    private double side(LayerInfo layer) {
        return config.cellSize() * (1 << layer.level());
    }

    private static boolean isMeasured(LayerInfo layer) {
        return layer.bounds().equals("content");
    }
}
