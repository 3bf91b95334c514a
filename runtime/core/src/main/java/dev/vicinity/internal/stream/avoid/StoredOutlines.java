package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Outlines what the stores and the world file hold of one layer. Only the store's worker calls it. No manifest says how far a
 * cell's models reach, so a small layer is measured whole, and in a large one only the cells near an area count.
 */
final class StoredOutlines {
    /** How many cells away a group of a large layer is looked for. */
    static final int CELLS_SEARCHED = 4;

    private static final Set<Store> STORES = EnumSet.allOf(Store.class);
    private static final int MOST_BOUNDS_OF_A_LARGE_LAYER = 16_384;

    private final int shelf;
    private final Lattice lattice;
    private final Outliner outliner;
    private final RecentOutlines recent = new RecentOutlines();
    private final RecordReader reader = new RecordReader();

    /** The box round each cell's outlines: of all cells once the layer is measured whole, and else of the last ones read. */
    private final Object2ObjectLinkedOpenHashMap<CellKey, Box> bounds = new Object2ObjectLinkedOpenHashMap<>();

    /** The cells that could not be read when they were to be measured. Any thread may look. */
    final Set<CellKey> unread = ConcurrentHashMap.newKeySet();

    private volatile boolean measuredWhole;

    StoredOutlines(int shelf, Lattice lattice, Outliner outliner) {
        this.shelf = shelf;
        this.lattice = lattice;
        this.outliner = outliner;
    }

    /** Any thread may ask. */
    boolean isMeasuredWhole() {
        return measuredWhole;
    }

    /** Measures the cells that have logs, and those of the world file. */
    void measureWhole(Set<CellKey> logged, @Nullable LayerPages pages, Shelves shelves) {
        Set<CellKey> all = new LinkedHashSet<>(logged);
        if (pages != null) {
            pages.file.forEachLine(pages.number, line -> all.add(line.key()));
        }
        bounds.clear();
        all.forEach(key -> measure(key, shelves));
        measuredWhole = true;
    }

    /** The outlines over an area, of a layer that is measured whole. */
    List<Outline> over(Box area, Shelves shelves) {
        List<CellKey> cells = new ArrayList<>();
        bounds.forEach((key, box) -> {
            if (lattice.torus().meets(box, area)) {
                cells.add(key);
            }
        });
        return over(area, cells, shelves);
    }

    /** The outlines of some cells over an area. */
    List<Outline> over(Box area, Collection<CellKey> cells, Shelves shelves) {
        List<Outline> found = new ArrayList<>();
        for (CellKey key : cells) {
            Box known = bounds.getAndMoveToLast(key);
            if (known == null || (!known.isEmpty() && lattice.torus().meets(known, area))) {
                Outlines outlines = read(key, shelves);
                outlines.addOver(area, lattice.torus(), found);
                if (!measuredWhole) {
                    bounds.put(key, outlines.bounds());
                }
            }
            if (!measuredWhole && bounds.size() > MOST_BOUNDS_OF_A_LARGE_LAYER) {
                bounds.removeFirst();
            }
        }
        return found;
    }

    /** Takes in writes to some cells, and returns the areas where outlines may have changed. */
    List<Box> written(Collection<CellKey> cells, Shelves shelves) {
        List<Box> areas = new ArrayList<>();
        for (CellKey key : cells) {
            recent.forget(key);
            Box before = bounds.remove(key);
            Box changed = measuredWhole ? Box.union(before, measure(key, shelves)) : near(key);
            if (changed != null) {
                areas.add(changed);
            }
        }
        return areas;
    }

    /** Null for a cell with no outline. One that cannot be read fails only the areas near it, as they read it again. */
    private @Nullable Box measure(CellKey key, Shelves shelves) {
        Box box;
        try {
            box = read(key, shelves).bounds();
            unread.remove(key);
        } catch (StoreException | DamagedDataException unreadable) {
            box = near(key);
            unread.add(key);
        }
        if (box.isEmpty()) {
            return null;
        }
        bounds.put(key, box);
        return box;
    }

    private Box near(CellKey key) {
        return Outlines.square(lattice, key, CELLS_SEARCHED * lattice.size());
    }

    private Outlines read(CellKey key, Shelves shelves) {
        Outlines outlines = recent.get(key);
        if (outlines == null) {
            List<Outline> all = new ArrayList<>();
            for (StoredGroup group : shelves.groups(new Address(shelf, key), STORES)) {
                outliner.add(group.entry().rootId(), reader.group(group.entry()), all);
            }
            outlines = Outlines.of(all);
            recent.put(key, outlines);
        }
        return outlines;
    }
}
