package dev.vicinity;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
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

        /** A camera takes a column to be as high as all of the layer's content. */
        double lowest = Double.POSITIVE_INFINITY;

        double highest = Double.NEGATIVE_INFINITY;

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

        /** Null unless it holds only what its camera sees. */
        Quaterniond facing;

        double nearRadius;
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
        if (distance <= reach
                && distance >= layer.minRadius / (cell.aim > 0 ? FACTOR : 1)
                && sees(source, source.at, cell)) {
            return active == 0 || distance <= Math.min(active, radius) * (cell.aim == 2 ? FACTOR : 1) ? 2 : 1;
        }
        int points = layer.minRadius > 0 ? 0 : (int) Math.ceil(source.ahead.length() / (radius / 2));
        boolean onTheWay = IntStream.rangeClosed(1, points)
                .mapToObj(
                        i -> new Vector3d(source.ahead).mul((double) i / points).add(source.at))
                .anyMatch(point -> distance(cell, point) <= reach && sees(source, point, cell));
        return !onTheWay ? 0 : active == 0 ? 2 : 1;
    }

    /** With the default camera: whether no side of the view has all of the cell's corners outside it. */
    private boolean sees(Source source, Vector3d from, Cell cell) {
        if (source.facing == null || distance(cell, from) <= source.nearRadius * (cell.aim > 0 ? FACTOR : 1)) {
            return true;
        }
        boolean isColumn = cell.layer.height == 0 && !cell.layer.measured;
        List<Vector3d> corners = IntStream.range(0, 8)
                .mapToObj(i -> new Vector3d(
                                i % 2 == 0 ? cell.min.x : cell.max.x,
                                i / 2 % 2 == 0
                                        ? (isColumn ? cell.layer.lowest : cell.min.y)
                                        : (isColumn ? cell.layer.highest : cell.max.y),
                                i / 4 == 0 ? cell.min.z : cell.max.z)
                        .sub(nearest(from.x, cell.middle.x, periodX), from.y, nearest(from.z, cell.middle.z, periodZ)))
                .map(source.facing::transformInverse)
                .toList();
        return isInView(corners, 1, 0.5) || (cell.aim > 0 && isInView(corners, 1.25, 0));
    }

    private static boolean isInView(List<Vector3d> corners, double width, double near) {
        double up = Math.tan(Math.toRadians(30)) * width;
        double across = up * 16 / 9;
        return Stream.<Predicate<Vector3d>>of(
                        corner -> corner.z >= near,
                        corner -> corner.x <= across * corner.z,
                        corner -> -corner.x <= across * corner.z,
                        corner -> corner.y <= up * corner.z,
                        corner -> -corner.y <= up * corner.z)
                .allMatch(inside -> corners.stream().anyMatch(inside));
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
