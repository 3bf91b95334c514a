package dev.vicinity.player.measure;

import dev.vicinity.Streaming;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector2d;
import org.joml.Vector3dc;

/** Where a world's cells lie: each layer has its own size of them, and the map may wrap. */
final class Layout {
    final Config.Wrap wrap;
    final Config.GridOrigin origin;

    private final double cellSize;
    private final Map<String, LayerInfo> layers = new HashMap<>();

    Layout(Streaming streaming) {
        Config config = streaming.config();
        cellSize = config.cellSize();
        origin = config.gridOrigin();
        wrap = config.wrap() == null ? new Config.Wrap(0, 0) : config.wrap();
        streaming.layers().forEach(layer -> layers.put(layer.name(), layer));
    }

    /** Whether it is on, and loads rather than excludes. */
    static boolean loads(SourceInfo source) {
        return source.enabled() && source.mode().equals("include");
    }

    static boolean loads(SourceInfo source, String layer) {
        return loads(source) && (source.layers() == null || source.layers().contains(layer));
    }

    /** On a map that wraps, within the first period. */
    Vector2d onMap(Vector3dc point) {
        return new Vector2d(within(point.x(), origin.x(), wrap.x()), within(point.z(), origin.z(), wrap.z()));
    }

    boolean isPersistent(String name) {
        LayerInfo layer = layers.get(name);
        return layer != null && layer.persistent();
    }

    Square square(String name, String key) {
        LayerInfo layer = layers.get(name);
        return Square.of(key, origin, layer == null ? cellSize : Math.scalb(cellSize, layer.level()));
    }

    /** Of a cell's repeats, the one nearest to a point. */
    Square square(String name, String key, Vector3dc near) {
        Square square = square(name, key);
        return new Square(
                toward(square.x(), near.x(), wrap.x()), toward(square.z(), near.z(), wrap.z()), square.side());
    }

    /** From a height up or down to a cell; 0 unless its layer is stacked. */
    double rise(String name, String key, double y) {
        LayerInfo layer = layers.get(name);
        if (layer == null || layer.cellHeight() == 0) {
            return 0;
        }
        double floor = Integer.parseInt(key.substring(key.indexOf(':') + 1, key.lastIndexOf(':'))) * layer.cellHeight();
        return Math.max(0, Math.max(floor - y, y - floor - layer.cellHeight()));
    }

    private static double within(double coordinate, double start, double period) {
        return period == 0 ? coordinate : coordinate - period * Math.floor((coordinate - start) / period);
    }

    private static double toward(double coordinate, double target, double period) {
        return period == 0 ? coordinate : coordinate + period * Math.rint((target - coordinate) / period);
    }
}
