package dev.vicinity.inspector.internal.map;

import static java.util.stream.Collectors.groupingBy;

import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.Config;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.info.GroundTile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.MapCell;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.map.Legend.Extra;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.inspector.internal.model.Unit;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Draws the map once, from the ground up. */
final class MapPainter {
    static final double UNLOAD_DASH = 4;
    static final double PROXY_DASH = 1;

    private static final double NARROWEST_CELL_WITH_A_GAP = 5;
    private static final double LONGEST_NAME = 110;
    private static final double FOOT = 22;

    private final Pen pen;

    private final MapState state;
    private final MapLens lens;
    private final Config config;
    private final FlatWorld flat;
    private final Set<Extra> drawn;

    /** Painting adds to {@code drawn} what the legend is to explain. */
    MapPainter(Pen pen, MapState state, FlatWorld flat, Set<Extra> drawn) {
        this.flat = flat;
        this.drawn = drawn;
        this.pen = pen;

        this.state = state;
        lens = state.lens;
        config = flat.config;
    }

    void paint(Viewpoint viewpoint, @Nullable LayerInfo layer, @Nullable CellRect dragged) {
        pen.fill(pen.bounds, Palette.WELL);
        Square area = new Square(
                lens.worldX(pen.bounds.right()), lens.worldZ(pen.bounds.bottom()), lens.worldX(0), lens.worldZ(0));
        if (state.content == null) {
            states(area);
        } else {
            state.content.paint(pen, lens, area);
            pen.setFont(Typeface.REGULAR, 11);
        }
        seams(area);
        state.holds.areas().forEach(held -> flat.repeats(held, area).forEach(each -> region(each, Palette.GREEN)));
        view(viewpoint);
        List<SourceInfo> sources = flat.sources;
        sources.forEach(source -> flat.rings(source, state.layer()).forEach(ring -> ring(source, ring)));
        sources.forEach(this::dot);
        names(sources);
        if (state.picked != null) {
            CellSquares squares = flat.squares(state.layer());
            CellRect picked =
                    CellRect.between(state.picked.x(), state.picked.y(), state.picked.x(), state.picked.y(), squares);
            outline(box(picked.area(squares)).inset(-2, -2), Palette.TEXT);
        }
        if (dragged != null) {
            boolean fits = state.holds.cells() + dragged.cells() <= HeldRegions.MOST_CELLS;
            region(dragged.area(CellSquares.of(config, 0)), fits ? Palette.GREEN : Palette.AMBER);
            tag(Unit.CELLS.show((double) dragged.cells()) + (fits ? "" : ": too many"), 6, 6);
        }
        scaleBar();
        status(layer);
    }

    private void states(Square area) {
        List<GroundTile> tiles = flat.streaming.groundMap(area);
        tiles.forEach(tile -> TileShade.of(tile).drawFace(pen, box(tile.bounds())));
        cells(area);
        tiles.forEach(tile -> TileShade.of(tile).drawRim(pen, box(tile.bounds())));
        note(Extra.GROUND, !tiles.isEmpty());
        List<FloorPolygon> floors = flat.streaming.navigationMap(area);
        MeshShade.draw(pen, lens, floors);
        note(Extra.MESH, !floors.isEmpty());
    }

    /** Draws the largest cells first, so that each layer's cells show wherever no smaller ones cover them. */
    private void cells(Square area) {
        flat.cells(area, state.layer()).stream().collect(groupingBy(MapCell::bounds)).entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        each -> each.getKey().minX() - each.getKey().maxX()))
                .forEach(each -> flat.repeats(each.getKey(), area).forEach(square -> square(square, each.getValue())));
    }

    private void square(Square square, List<MapCell> cells) {
        Box box = box(square);
        double gap = box.width() < NARROWEST_CELL_WITH_A_GAP ? 0 : 1;
        Box face = box.part(0, 0, box.width() - gap, box.height() - gap);
        CellShade shade = CellShade.of(cells);
        shade.draw(pen, face);
        note(Extra.INACTIVE, shade == CellShade.INACTIVE);
        if (cells.stream().anyMatch(MapCell::proxyStands)) {
            CellShade.drawProxy(pen, face);
        }
    }

    private void seams(Square area) {
        note(Extra.SEAM, config.wrap() != null);
        Config.GridOrigin start = config.gridOrigin();
        if (flat.wrap.x() > 0) {
            for (double x : FlatWorld.shifts(area.minX() - start.x(), area.maxX() - start.x(), flat.wrap.x())) {
                pen.fill(new Box(lens.across(start.x() + x) - 1, 0, 2, pen.bounds.height()), Palette.PINK);
            }
        }
        if (flat.wrap.z() > 0) {
            for (double z : FlatWorld.shifts(area.minZ() - start.z(), area.maxZ() - start.z(), flat.wrap.z())) {
                pen.fill(new Box(0, lens.down(start.z() + z) - 1, pen.bounds.width(), 2), Palette.PINK);
            }
        }
    }

    private void status(@Nullable LayerInfo layer) {
        List<String> lines = new ArrayList<>();
        if ((layer == null ? flat.layers() : List.of(layer)).stream().anyMatch(each -> each.cellHeight() > 0)) {
            lines.add("Storeys near y " + Unit.METRES.show(Math.rint(flat.height) + 0.0));
        }
        flat.sources.stream()
                .map(SourceInfo::memoryRadius)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .ifPresent(metres -> lines.add("Memory cuts the view at " + Unit.METRES.show(Math.floor(metres))));
        if (!config.loading()) {
            lines.add("Loading is paused");
        }
        if (!config.unloading()) {
            lines.add("Unloading is paused");
        }
        for (int i = 0; i < lines.size(); i++) {
            tag(lines.get(i), 6, pen.bounds.height() - FOOT - 18 * (i + 1));
        }
    }

    private void note(Extra extra, boolean isDrawn) {
        if (isDrawn) {
            drawn.add(extra);
        }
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

    private void ring(SourceInfo source, Ring ring) {
        note(Extra.EXCLUSION, ring.kind() == Ring.Kind.EXCLUSION);
        note(Extra.ACTIVATION, ring.kind() == Ring.Kind.ACTIVATION);
        note(Extra.MEMORY, ring.kind() == Ring.Kind.MEMORY);
        note(Extra.MINIMUM, ring.kind() == Ring.Kind.MINIMUM);
        double dash = switch (ring.kind()) {
            case PROXY -> PROXY_DASH;
            case UNLOAD, MINIMUM -> UNLOAD_DASH;
            default -> 0;
        };
        ring(source, ring.metres(), dash, ring.kind().colour());
    }

    /** On a map that wraps, a ring is drawn around the source's repeat nearest to the middle, and the repeats next to it. */
    private void ring(SourceInfo source, double metres, double dash, Color colour) {
        Vector3d at = place(source);
        double radius = metres / lens.metresPerPoint();
        for (double shiftX : FlatWorld.shifts(-flat.wrap.x(), flat.wrap.x(), flat.wrap.x())) {
            for (double shiftZ : FlatWorld.shifts(-flat.wrap.z(), flat.wrap.z(), flat.wrap.z())) {
                double x = lens.across(at.x + shiftX);
                double y = lens.down(at.z + shiftZ);
                double fromMiddle = Math.hypot(x - pen.bounds.width() / 2, y - pen.bounds.height() / 2);
                if (Math.abs(fromMiddle - radius) <= Math.hypot(pen.bounds.width(), pen.bounds.height()) / 2) {
                    Ellipse2D circle = new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
                    pen.stroke(circle, 3, 0, Palette.faded(Palette.WELL, 0.45));
                    pen.stroke(circle, 1.3, dash, colour);
                }
            }
        }
    }

    private Vector3d place(SourceInfo source) {
        return flat.place(source, lens.worldX(pen.bounds.width() / 2), lens.worldZ(pen.bounds.height() / 2));
    }

    private void dot(SourceInfo source) {
        double x = lens.across(place(source).x);
        double y = lens.down(place(source).z);
        if (pen.bounds.contains(x, y)) {
            pen.dot(x, y, 4.5, Palette.WELL);
            pen.dot(x, y, 3, Rings.excludes(source) ? Palette.VERMILION : Palette.TEXT);
        }
    }

    /** A name that would cover another, or the scale bar, is left out. */
    private void names(List<SourceInfo> sources) {
        List<Box> taken = new ArrayList<>();
        taken.add(pen.bounds.part(0, pen.bounds.height() - FOOT, pen.bounds.width(), 2 * FOOT));
        for (SourceInfo source : sources) {
            double x = lens.across(place(source).x);
            double y = lens.down(place(source).z);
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
