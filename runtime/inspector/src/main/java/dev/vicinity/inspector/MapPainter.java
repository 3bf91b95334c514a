package dev.vicinity.inspector;

import static java.util.stream.Collectors.groupingBy;

import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.Config;
import dev.vicinity.info.GroundTile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.MapCell;
import dev.vicinity.info.SourceInfo;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws the map once, from the ground up. */
final class MapPainter {
    static final double UNLOAD_DASH = 4;
    static final double PROXY_DASH = 1;

    private static final double NARROWEST_CELL_WITH_A_GAP = 5;
    private static final double LONGEST_NAME = 110;
    private static final double FOOT = 22;

    private record Key(int x, int z) {}

    private final Pen pen;
    private final Bench bench;
    private final MapLens lens;
    private final Config config;

    MapPainter(Pen pen, Bench bench) {
        this.pen = pen;
        this.bench = bench;
        lens = bench.lens;
        config = bench.streaming.config();
    }

    void paint(Viewpoint viewpoint, @Nullable LayerInfo layer, @Nullable Patch dragged) {
        pen.fill(pen.bounds, Palette.WELL);
        Square area = new Square(
                lens.worldX(pen.bounds.right()), lens.worldZ(pen.bounds.bottom()), lens.worldX(0), lens.worldZ(0));
        List<GroundTile> tiles = bench.streaming.groundMap(area);
        tiles.forEach(tile -> TileShade.of(tile).drawFace(pen, box(tile.bounds())));
        cells(area);
        tiles.forEach(tile -> TileShade.of(tile).drawRim(pen, box(tile.bounds())));
        bench.holds.areas().forEach(held -> region(held, Palette.GREEN));
        view(viewpoint);
        List<SourceInfo> sources =
                bench.streaming.sources().stream().filter(SourceInfo::enabled).toList();
        boolean proxies = bench.streaming.stats().proxies() > 0;
        sources.forEach(source -> rings(source, layer, proxies));
        sources.forEach(this::dot);
        names(sources);
        if (bench.picked != null) {
            outline(box(bench.picked.area(config.cellSize())).inset(-2, -2), Palette.TEXT);
        }
        if (dragged != null) {
            boolean fits = bench.holds.cells() + dragged.cells() <= Holds.MOST_CELLS;
            region(dragged.area(config.cellSize()), fits ? Palette.GREEN : Palette.AMBER);
            tag(Unit.CELLS.show((double) dragged.cells()) + (fits ? "" : ": too many"), 6, 6);
        }
        scaleBar();
    }

    private void cells(Square area) {
        double size = config.cellSize();
        bench.streaming.map(area, bench.mapLayer).stream()
                .collect(groupingBy(cell -> new Key(cell.x(), cell.z())))
                .forEach((key, cells) -> {
                    Box box = box(new Patch(key.x(), key.z(), key.x(), key.z()).area(size));
                    double gap = box.width() < NARROWEST_CELL_WITH_A_GAP ? 0 : 1;
                    Box face = box.part(0, 0, box.width() - gap, box.height() - gap);
                    Shade.of(cells).draw(pen, face);
                    if (cells.stream().anyMatch(MapCell::proxyStands)) {
                        Shade.drawProxy(pen, face);
                    }
                });
    }

    private void region(Square area, Color colour) {
        pen.fill(box(area), Palette.faded(colour, 0.15));
        outline(box(area), colour);
    }

    private void outline(Box box, Color colour) {
        pen.frame(box.inset(-1, -1), 4, Palette.WELL);
        pen.frame(box, 2, colour);
    }

    private void view(Viewpoint from) {
        double x = lens.across(from.x());
        double y = lens.down(from.z());
        if (pen.bounds.inset(-50, -50).contains(x, y)) {
            double heading = Math.atan2(-from.aheadZ(), -from.aheadX());
            Path2D wedge = new Path2D.Double();
            wedge.moveTo(x, y);
            for (int step = -4; step <= 4; step++) {
                wedge.lineTo(x + 30 * Math.cos(heading + step * 0.16), y + 30 * Math.sin(heading + step * 0.16));
            }
            pen.fill(wedge, Palette.faded(Palette.TEXT, 0.35));
        }
    }

    private void rings(SourceInfo source, @Nullable LayerInfo layer, boolean proxies) {
        Rings rings = Rings.of(source, layer, config.unloadFactor());
        if (proxies && rings.equals(Rings.of(source))) {
            ring(source, source.proxyRadius(), PROXY_DASH);
        }
        ring(source, rings.unload(), UNLOAD_DASH);
        ring(source, rings.load(), 0);
    }

    private void ring(SourceInfo source, double metres, double dash) {
        double radius = metres / lens.metresPerPoint();
        double x = lens.across(source.position().x());
        double y = lens.down(source.position().z());
        double fromMiddle = Math.hypot(x - pen.bounds.width() / 2, y - pen.bounds.height() / 2);
        if (Math.abs(fromMiddle - radius) <= Math.hypot(pen.bounds.width(), pen.bounds.height()) / 2) {
            Ellipse2D circle = new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
            pen.stroke(circle, 3, 0, Palette.faded(Palette.WELL, 0.45));
            pen.stroke(circle, 1.3, dash, Palette.TEXT);
        }
    }

    private void dot(SourceInfo source) {
        double x = lens.across(source.position().x());
        double y = lens.down(source.position().z());
        if (pen.bounds.contains(x, y)) {
            pen.dot(x, y, 4.5, Palette.WELL);
            pen.dot(x, y, 3, Palette.TEXT);
        }
    }

    /** A name that would cover another, or the scale bar, is left out. */
    private void names(List<SourceInfo> sources) {
        List<Box> taken = new ArrayList<>();
        taken.add(pen.bounds.part(0, pen.bounds.height() - FOOT, pen.bounds.width(), 2 * FOOT));
        for (SourceInfo source : sources) {
            double x = lens.across(source.position().x());
            double y = lens.down(source.position().z());
            if (pen.bounds.contains(x, y)) {
                String name = pen.fitted(source.name(), LONGEST_NAME);
                double width = pen.widthOf(name) + 8;
                Box room = new Box(Math.max(0, Math.min(x - width / 2, pen.bounds.width() - width)), y + 7, width, 16);
                if (!name.isEmpty() && taken.stream().noneMatch(room::overlaps)) {
                    taken.add(room);
                    tag(name, room.x(), room.y());
                }
            }
        }
    }

    void tag(String text, double x, double y) {
        pen.fillRounded(new Box(x, y, pen.widthOf(text) + 8, 16), Palette.faded(Palette.WELL, 0.8));
        pen.text(text, x + 4, y + 12, Palette.TEXT);
    }

    private void scaleBar() {
        double metres = lens.roundMetresWithin(80);
        double length = metres / lens.metresPerPoint();
        String text = Unit.METRES.show(metres);
        double top = pen.bounds.height() - FOOT;
        pen.fillRounded(new Box(6, top, length + pen.widthOf(text) + 16, 16), Palette.faded(Palette.WELL, 0.8));
        pen.fill(new Box(11, top + 7, length, 2), Palette.TEXT);
        pen.text(text, 16 + length, top + 12, Palette.TEXT);
        String axes = "+X left, +Z up";
        tag(axes, pen.bounds.width() - pen.widthOf(axes) - 14, top);
    }

    private Box box(Square area) {
        return lens.box(area.minX(), area.minZ(), area.maxX(), area.maxZ());
    }
}
