package dev.vicinity;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** The rule with all its inputs, stated by brute force and with nothing of the runtime's. 0 is released, 1 loaded, 2 active. */
final class RichOracle {
    static final double FACTOR = 1.5;

    static final class Layer {
        String name;
        Layer parent;
        int state = 2;
        boolean otherSide;
        boolean persistent;
        boolean measured;
        int level;
        double height;
        double minRadius;
        double zoomFrom = -1e9;
        double load;
        double activate;
        Double cooldown;

        int most() {
            return Math.min(otherSide ? 0 : state, parent == null ? 2 : parent.most());
        }
    }

    static final class Source {
        final Vector3d at = new Vector3d();
        Vector3d ahead = new Vector3d();
        double load;
        double activate;
        boolean excludes;
        List<String> layers;
    }

    static final class Cell {
        Layer layer;
        String key;
        Vector3d min;
        Vector3d max;
        Vector3d middle;
        int aim;
        boolean far;

        /** When the rule last asked for it to be loaded, or active, or first failed to. */
        final double[] askedUntil = new double[3];

        final boolean[] asked = {true, false, false};
    }

    final List<Source> sources = new ArrayList<>();
    final List<Cell> cells = new ArrayList<>();
    double periodX;
    double periodZ;
    double load = 30;
    double activate;
    double cooldown;

    void apply(double now) {
        for (Cell cell : cells) {
            int aim = asked(cell);
            if (cell.aim == 0 && aim == 1) {
                cell.aim = 1;
                aim = asked(cell);
            }
            double wait = cell.layer.cooldown == null ? cooldown : cell.layer.cooldown;
            int kept = aim;
            for (int tier = 1; tier <= 2; tier++) {
                cell.askedUntil[tier] = cell.asked[tier] ? now : cell.askedUntil[tier];
                cell.asked[tier] = aim >= tier;
                kept = aim < tier && cell.aim >= tier && now - cell.askedUntil[tier] < wait ? tier : kept;
            }
            cell.aim = Math.min(kept, cell.layer.most());
            cell.far = cell.layer.most() == 2
                    && !cell.layer.persistent
                    && bearingOn(cell.layer, false).anyMatch(source -> {
                        double distance = distance(cell, source.at);
                        return distance >= cell.layer.minRadius
                                && distance <= 4 * (FACTOR * load(source, cell.layer)) * (cell.far ? 1.2 : 1);
                    });
        }
    }

    private int asked(Cell cell) {
        Layer layer = cell.layer;
        if (layer.persistent) {
            return layer.most();
        }
        if (bearingOn(layer, true)
                .anyMatch(source -> distance(cell, source.at) <= (source.load > 0 ? source.load : load))) {
            return 0;
        }
        return Math.min(
                layer.most(),
                bearingOn(layer, false)
                        .mapToInt(source -> asked(cell, source))
                        .max()
                        .orElse(0));
    }

    private int asked(Cell cell, Source source) {
        Layer layer = cell.layer;
        double radius = load(source, layer);
        double reach = radius * (cell.aim > 0 ? FACTOR : 1);
        double active = layer.activate > 0 ? layer.activate : source.activate > 0 ? source.activate : activate;
        double distance = distance(cell, source.at);
        if (distance <= reach && distance >= layer.minRadius / (cell.aim > 0 ? FACTOR : 1)) {
            return active == 0 || distance <= Math.min(active, radius) * (cell.aim == 2 ? FACTOR : 1) ? 2 : 1;
        }
        int points = layer.minRadius > 0 ? 0 : (int) Math.ceil(source.ahead.length() / (radius / 2));
        boolean onTheWay = IntStream.rangeClosed(1, points)
                .anyMatch(i -> distance(
                                cell,
                                new Vector3d(source.ahead)
                                        .mul((double) i / points)
                                        .add(source.at))
                        <= reach);
        return !onTheWay ? 0 : active == 0 ? 2 : 1;
    }

    private Stream<Source> bearingOn(Layer layer, boolean excluding) {
        return sources.stream()
                .filter(source ->
                        source.excludes == excluding && (source.layers == null || source.layers.contains(layer.name)))
                .filter(source -> excluding || source.at.y >= layer.zoomFrom);
    }

    private double load(Source source, Layer layer) {
        return layer.load > 0 ? layer.load : source.load > 0 ? source.load : load;
    }

    private double distance(Cell cell, Vector3d from) {
        Vector3d point =
                new Vector3d(nearest(from.x, cell.middle.x, periodX), from.y, nearest(from.z, cell.middle.z, periodZ));
        Vector3d gap = new Vector3d(point).max(cell.min).min(cell.max).sub(point);
        return cell.layer.height > 0 ? gap.length() : Math.hypot(gap.x, gap.z);
    }

    private static double nearest(double coordinate, double to, double period) {
        return period == 0 ? coordinate : coordinate + period * Math.round((to - coordinate) / period);
    }
}
