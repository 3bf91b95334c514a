package dev.vicinity.inspector.internal.map;

import dev.vicinity.Streaming;
import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.MapCell;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.option.Tuning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The world laid flat at one moment: one storey of each stack, and a map that wraps repeated without end. */
public final class FlatWorld {
    private record Stack(String layer, int x, int z) {}

    final Config config;
    final Config.Wrap wrap;
    public final List<SourceInfo> sources;

    /** The height whose storey is shown: that of the source nearest to the camera, or else the camera's. */
    final double height;

    final Streaming streaming;
    private final Tuning named;
    private final boolean anyProxies;
    private final Map<String, LayerInfo> layers = new HashMap<>();

    public FlatWorld(Streaming streaming, Viewpoint camera) {
        this.streaming = streaming;
        config = streaming.config();
        named = streaming.tuning();
        anyProxies = streaming.stats().proxies() > 0;
        wrap = config.wrap() == null ? new Config.Wrap(0, 0) : config.wrap();
        sources = streaming.sources().stream().filter(SourceInfo::enabled).toList();
        streaming.layers().forEach(layer -> layers.put(layer.name(), layer));
        height = sources.stream()
                .filter(source -> !Rings.excludes(source))
                .map(source -> place(source, camera.x(), camera.z()))
                .min(Comparator.comparingDouble(at -> at.distance(camera.x(), camera.y(), camera.z())))
                .map(Vector3d::y)
                .orElse(camera.y());
    }

    /** Not a number where there is no terrain, or its height cannot be had. The findings report that. */
    public double groundAt(double x, double z) {
        try {
            return streaming.groundHeight(x, z);
        } catch (RuntimeException e) {
            return Double.NaN;
        }
    }

    Collection<LayerInfo> layers() {
        return layers.values();
    }

    @Nullable
    LayerInfo layer(@Nullable String name) {
        return layers.get(name);
    }

    public CellSquares squares(@Nullable String name) {
        LayerInfo layer = layer(name);
        return CellSquares.of(config, layer == null ? 0 : layer.level());
    }

    /** Of each stack, the storey nearest to the height, unless that is beyond both the next storey and every unload radius. */
    List<MapCell> cells(Square area, @Nullable String name) {
        List<MapCell> cells = new ArrayList<>();
        Map<Stack, MapCell> stacks = new HashMap<>();
        Map<String, Double> reaches = new HashMap<>();
        for (MapCell cell : streaming.map(area, name)) {
            LayerInfo layer = layer(cell.layer());
            if (layer == null || layer.cellHeight() == 0) {
                cells.add(cell);
            } else if (rise(cell, layer)
                    <= reaches.computeIfAbsent(
                            cell.layer(), unused -> Math.max(layer.cellHeight(), widestRing(layer)))) {
                stacks.merge(
                        new Stack(cell.layer(), cell.x(), cell.z()),
                        cell,
                        (one, other) -> fromMiddle(other, layer) < fromMiddle(one, layer) ? other : one);
            }
        }
        cells.addAll(stacks.values());
        return cells;
    }

    String key(MapCell cell) {
        LayerInfo layer = layer(cell.layer());
        return cell.x() + ":" + (layer == null || layer.cellHeight() == 0 ? "" : cell.storey() + ":") + cell.z();
    }

    /** Those of a source in one layer, or for null in the layers that have no radii of their own. */
    public List<Ring> rings(SourceInfo source, @Nullable String layerName) {
        LayerInfo layer = layer(layerName);
        if (!Rings.bearsOn(source, layer)) {
            return List.of();
        }
        if (Rings.excludes(source)) {
            return List.of(new Ring(Ring.Kind.EXCLUSION, source.loadRadius()));
        }
        List<Ring> all = new ArrayList<>();
        Rings rings = Rings.of(source, layer, config.unloadFactor());
        if (anyProxies && rings.equals(Rings.of(source))) {
            all.add(new Ring(Ring.Kind.PROXY, source.proxyRadius()));
        }
        all.add(new Ring(Ring.Kind.UNLOAD, rings.unload()));
        all.add(new Ring(Ring.Kind.LOAD, rings.load()));
        Rings active = Rings.active(source, layer, named, config.unloadFactor());
        if (active != null && active.load() < rings.load()) {
            all.add(new Ring(Ring.Kind.ACTIVATION, active.load()));
        }
        if (source.memoryRadius() != null) {
            all.add(new Ring(Ring.Kind.MEMORY, source.memoryRadius()));
        }
        if (layer != null && layer.minRadius() > 0) {
            all.add(new Ring(Ring.Kind.MINIMUM, layer.minRadius()));
        }
        return all;
    }

    double widestRing(@Nullable LayerInfo layer) {
        return sources.stream()
                .filter(source -> !Rings.excludes(source) && Rings.bearsOn(source, layer))
                .mapToDouble(
                        source -> Rings.of(source, layer, config.unloadFactor()).unload())
                .max()
                .orElse(config.unloadRadius());
    }

    /** Where a source is. On a map that wraps, the repeat of it that is nearest to a point. */
    public Vector3d place(SourceInfo source, double x, double z) {
        Vector3d at = new Vector3d(source.position());
        return at.add(shift(x - at.x, wrap.x()), 0, shift(z - at.z, wrap.z()));
    }

    /** A square and its repeats, as far as they touch an area. */
    List<Square> repeats(Square square, Square area) {
        List<Square> repeats = new ArrayList<>(1);
        for (double x : shifts(area.minX() - square.maxX(), area.maxX() - square.minX(), wrap.x())) {
            for (double z : shifts(area.minZ() - square.maxZ(), area.maxZ() - square.minZ(), wrap.z())) {
                repeats.add(new Square(square.minX() + x, square.minZ() + z, square.maxX() + x, square.maxZ() + z));
            }
        }
        return repeats;
    }

    /** The multiples of a period from one number to another; with no period, 0 alone. */
    static double[] shifts(double from, double to, double period) {
        return period == 0
                ? new double[] {0}
                : LongStream.rangeClosed((long) Math.ceil(from / period), (long) Math.floor(to / period))
                        .mapToDouble(index -> (double) index * period)
                        .toArray();
    }

    private static double shift(double gap, double period) {
        return period == 0 ? 0 : period * Math.rint(gap / period);
    }

    private double rise(MapCell cell, LayerInfo layer) {
        return fromMiddle(cell, layer) - layer.cellHeight() / 2;
    }

    /** A height on a border belongs to the storey above it. */
    private double fromMiddle(MapCell cell, LayerInfo layer) {
        return Math.abs((cell.storey() + 0.5) * layer.cellHeight() - height - 1e-6);
    }
}
