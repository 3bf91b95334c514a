package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries a save's generated cells over to the open world's. A generator makes other content for cells of another size, under ids that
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
            double before = layers.savedLatticeOf(layer).size();
            double now = layers.latticeOf(layer).size();
            keys.stream()
                    .flatMap(key -> overlapping(key, before, now))
                    .distinct()
                    .filter(key -> layers.latticeOf(layer).has(key)
                            && overlapping(key, now, before).allMatch(keys::contains))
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

    private static Stream<CellKey> overlapping(CellKey key, double size, double otherSize) {
        return overlapping(key.x(), size, otherSize)
                .boxed()
                .flatMap(x -> overlapping(key.z(), size, otherSize).mapToObj(z -> new CellKey(x, z)));
    }

    private static IntStream overlapping(int index, double size, double otherSize) {
        double ratio = size / otherSize;
        return IntStream.range((int) Math.floor(index * ratio), (int) Math.ceil((index + 1.0) * ratio));
    }
}
