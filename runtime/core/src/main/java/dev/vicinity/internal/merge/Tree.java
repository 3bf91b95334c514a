package dev.vicinity.internal.merge;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.record.EntityRecord;

/**
 * A group, or a tree that lies in none.
 *
 * @param ids its entities', each parent before its children
 */
@SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
public record Tree(long[] ids, EntityRecord root, String layer) {
    /** The layer of a tree that is no group. No layer has this name. */
    public static final String NO_LAYER = "";

    public static Tree of(LogEntry entry, String layer, RecordReader reader) {
        return new Tree(entry.ids(), reader.group(entry), layer);
    }
}
