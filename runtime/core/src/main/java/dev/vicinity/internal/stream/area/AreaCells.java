package dev.vicinity.internal.stream.area;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.paging.LayerPages;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds the cells of one layer whose footprints reach over an area. It serves until the layer is emptied or gets a world file. */
final class AreaCells {
    /** How far, in metres, the footprint of a square that has not been generated is taken to stick out of it. */
    private static final double UNKNOWN_OVERHANG = 64;

    private final Layer layer;
    private final Lattice lattice;
    private final int shelf;
    private final @Nullable LayerPages pages;

    /** Whether the world file is of the first version, whose lines have no footprints. */
    private final boolean unmeasured;

    /** How far cells were looked for as the layer was opened, and whether a footprint of its file sticks out further. */
    private final double firstReach;

    private final boolean hasWideLines;

    /** The footprints that stick out further than cells are looked for, of the cells in memory. Null until the layer has one. */
    private @Nullable Map<CellKey, Box> wide;

    private int wideAfterSweep;

    /** The same of the world file. Only the store's worker uses it. */
    private @Nullable Map<CellKey, Box> wideInFile;

    AreaCells(Layer layer) {
        this.layer = layer;
        this.lattice = layer.lattice();
        this.shelf = layer.contentShelf();
        this.pages = LayerPages.of(layer);
        this.unmeasured = pages != null
                && !pages.file.header().layers().get(pages.number).spread().isKnown();
        this.firstReach = reach();
        this.hasWideLines = pages != null
                && pages.file.header().layers().get(pages.number).spread().footprintOverhang() > firstReach;
    }

    boolean isCurrent() {
        return shelf == layer.contentShelf() && pages == layer.pages();
    }

    /** On any thread. */
    @Nullable
    Box footprint(CellKey key, @Nullable Box noted, boolean isInWorldFile) {
        return unmeasured && isInWorldFile ? Box.union(noted, column(key, lattice.size())) : noted;
    }

    void noteIfWide(CellKey key, Box footprint) {
        if (wide != null && overhang(key, footprint) > reach()) {
            wide.put(key, footprint);
            if (wide.size() > 2 * wideAfterSweep + 1) {
                // A generated cell is forgotten without a word.
                wide.keySet().removeIf(each -> layer.grid().peek(each) == null && (pages == null || pages.knows(each)));
                wideAfterSweep = wide.size();
            }
        }
    }

    Set<CellKey> squaresToGenerate(Box area) {
        return lattice.squaresOver(area, Math.max(reach(), Math.min(UNKNOWN_OVERHANG, lattice.size())));
    }

    void addSources(Box area, List<AreaReader.Source> sources) {
        if (!layer.hasFootprints() && !unmeasured) {
            return;
        }
        Set<CellKey> squares = lattice.squaresOver(area, reach());
        wideCells().forEach((key, footprint) -> {
            if (reaches(footprint, area)) {
                squares.add(key);
            }
        });
        if (pages != null && hasWideLines) {
            sources.add(new AreaReader.Distant(() -> wideInFile(pages).entrySet().stream()
                    .filter(each -> !squares.contains(each.getKey()) && reaches(each.getValue(), area))
                    .map(each -> new Address(shelf, each.getKey()))
                    .toList()));
        }
        for (CellKey key : squares) {
            Cell cell = layer.grid().peek(key);
            if (cell != null) {
                Box footprint =
                        footprint(key, cell.stored().footprint(), cell.stored().isInWorldFile());
                if (cell.groups() > 0 && reaches(footprint, area)) {
                    sources.add(
                            new AreaReader.Known(cell.address(), cell.stored().stores()));
                }
            } else if (pages != null && !pages.knows(key)) {
                sources.add(new AreaReader.Unlisted(
                        new Address(shelf, key),
                        pages,
                        line -> reaches(footprint(key, line.notes().footprint(), true), area)));
            }
        }
    }

    void forEachFootprint(Consumer<Box> visitor) {
        for (ManifestLine line : layer.lines(Span.ALL)) {
            Box footprint = footprint(line.key(), line.notes().footprint(), true);
            if (footprint == null || line.groups() == 0) {
                continue;
            }
            Box near = column(line.key(), reach());
            Vector3d min = new Vector3d(footprint.min()).max(near.min());
            Vector3d max = new Vector3d(footprint.max()).min(near.max());
            visitor.accept(Box.between(min.x, min.y, min.z, max.x, max.y, max.z));
        }
    }

    /** A changed cell stays in memory and its footprint never shrinks, so it is listed here if its line of the file is wide. */
    private Map<CellKey, Box> wideCells() {
        if (wide == null && layer.spread().footprintOverhang() > reach()) {
            Map<CellKey, Box> found = new HashMap<>();
            layer.grid().peekAll(cell -> {
                Box footprint = cell.stored().footprint();
                if (footprint != null && overhang(cell.key(), footprint) > reach()) {
                    found.put(cell.key(), footprint);
                }
            });
            wide = found;
        }
        return wide == null ? Map.of() : wide;
    }

    /** On the store's worker. The first call goes through the file's whole manifest. */
    private Map<CellKey, Box> wideInFile(LayerPages of) {
        if (wideInFile == null) {
            Map<CellKey, Box> found = new LinkedHashMap<>();
            of.file.forEachLine(of.number, line -> {
                Box footprint = line.notes().footprint();
                if (footprint != null && line.groups() > 0 && overhang(line.key(), footprint) > firstReach) {
                    found.put(line.key(), footprint);
                }
            });
            wideInFile = found;
        }
        return wideInFile;
    }

    private double reach() {
        return Math.max(layer.footprintReach(), unmeasured ? lattice.size() : 0);
    }

    private double overhang(CellKey key, Box footprint) {
        return footprint.overhang(column(key, 0));
    }

    private Box column(CellKey key, double margin) {
        CellEvent.Square square = lattice.bounds(key, margin);
        return Box.between(
                square.minX(), -Double.MAX_VALUE, square.minZ(), square.maxX(), Double.MAX_VALUE, square.maxZ());
    }

    private boolean reaches(@Nullable Box footprint, Box area) {
        return footprint != null && lattice.torus().meets(footprint, area);
    }
}
