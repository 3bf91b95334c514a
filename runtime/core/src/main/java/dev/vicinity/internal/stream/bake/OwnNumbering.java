package dev.vicinity.internal.stream.bake;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.match.Fingerprint;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;

/** The numbering of a bake with no previous release: an id that is baked already is kept. */
record OwnNumbering(long firstNewId, Ancestors ancestors) implements Numbering {
    /** On the worker: a fingerprint of the groups that have an entity with no baked id; 0 if there are none. */
    static long ofNewContent(Collection<LayerSnapshot> layers, Shelves shelves) {
        long hash = 0;
        RecordReader reader = new RecordReader();
        for (LayerSnapshot cells : layers) {
            for (CellSnapshot cell : cells) {
                for (LogEntry entry : cell.groups(shelves)) {
                    if (!Arrays.stream(entry.ids()).allMatch(Ids::isBaked)) {
                        long group = Fingerprint.mix(Fingerprint.of(reader.group(entry)), Fingerprint.of(cells.name()));
                        hash += Fingerprint.mix(group, Ids.isBaked(entry.rootId()) ? entry.rootId() : 0);
                    }
                }
            }
        }
        return hash;
    }

    @Override
    public long idOf(long row, long given) {
        return Ids.isBaked(given) ? given : 0;
    }

    @Override
    public boolean isSettled(long given) {
        return Ids.isBaked(given);
    }

    @Override
    public boolean staysIfLost(long given) {
        return Ids.isBaked(given);
    }

    @Override
    public LongStream idsOfNothing() {
        return LongStream.empty();
    }

    @Override
    public Baked result(String contentHash, long cells, long entities, long bytes) {
        return new Baked(contentHash, cells, entities, bytes, 0, 0, 0, 0, List.of());
    }
}
