package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * Carries a save's generated cells over to the open world's. A generator makes other content for other squares, under ids that
 * may be the same. So there the saved entities get ids of the run, and a new cell counts as made only if saved ones cover all of it.
 */
final class GeneratedCells implements LongUnaryOperator {
    private final PatchedLayers layers;
    private final Map<String, Set<CellKey>> saved = new HashMap<>();
    private final boolean renumbers;
    private final Long2LongMap newIds = new Long2LongOpenHashMap();
    private long nextId;

    GeneratedCells(ContentSource save, SaveNotes notes, PatchedLayers layers) {
        this.layers = layers;
        this.nextId = save.header().nextId();
        List<LayerHeader> all = save.header().layers();
        this.renumbers = all.stream()
                .anyMatch(layer -> notes.seeds().containsKey(layer.name()) && !layers.keepsItsCells(layer.name()));
    }

    void add(String layer, CellKey key) {
        saved.computeIfAbsent(layer, unused -> new HashSet<>()).add(key);
    }

    /** Once all have been added: the cells of the open world that need not be generated. */
    Set<CellName> covered() {
        Set<CellName> cells = new HashSet<>();
        saved.forEach((layer, keys) -> {
            Lattice before = layers.savedLatticeOf(layer);
            Lattice now = layers.latticeOf(layer);
            keys.stream()
                    .flatMap(key -> overlap(key, before, now))
                    .distinct()
                    .filter(key -> now.has(key) && overlap(key, now, before).allMatch(keys::contains))
                    .forEach(key -> cells.add(new CellName(layer, 0, key)));
        });
        return cells;
    }

    /** Whether any id changes. */
    boolean renumbers() {
        return renumbers;
    }

    @Override
    public long applyAsLong(long id) {
        return renumbers && Ids.isGenerated(id) ? newIds.computeIfAbsent(id, (long unused) -> nextId++) : id;
    }

    /** The first id of the save's run that is still free. */
    long nextId() {
        return nextId;
    }

    /** Where only the origin of a map that wraps has moved, a square may overlap others round the seam. */
    private static Stream<CellKey> overlap(CellKey key, Lattice own, Lattice other) {
        Stream<CellKey> squares = own.overlap(key, other);
        return own.torus().hasPeriodsOf(other.torus()) ? squares.map(other::onMap) : squares;
    }
}
