package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What has been made under one set of generated ids. Another generator with the same layer and seed may give the same ids only if
 * it makes those cells alike, or else a handle from before would lead to another entity.
 */
final class MadeCells {
    private static final int MOST_NOTED = 512;

    /** The hash of each cell's records. */
    private final Map<CellKey, Integer> hashes = new LinkedHashMap<>();

    private boolean isKnown = true;

    void note(CellKey key, List<EntityRecord> records) {
        if (isKnown && !records.isEmpty()) {
            int hash = records.hashCode();
            if (hashes.computeIfAbsent(key, unused -> hash) != hash || hashes.size() > MOST_NOTED) {
                loseTrack();
            }
        }
    }

    /** Entities may exist that the hashes do not tell of, or that will outlive their layer. */
    void loseTrack() {
        isKnown = false;
        hashes.clear();
    }

    /** Whether a generator makes each of the cells as it was made, or leaves it empty. */
    boolean fit(Function<CellKey, List<EntityRecord>> generator) {
        return isKnown
                && List.copyOf(hashes.entrySet()).stream().allMatch(cell -> {
                    List<EntityRecord> records = generator.apply(cell.getKey());
                    return records.isEmpty() || records.hashCode() == cell.getValue();
                });
    }
}
