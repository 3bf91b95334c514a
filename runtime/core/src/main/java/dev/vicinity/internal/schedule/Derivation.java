package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.List;

/** A way to derive proxies. Every box is encoded in {@code boxBytes}, so their size is known before they are made. */
record Derivation(Silhouette silhouette, int boxBytes) {
    static Derivation of(Silhouette silhouette) {
        return new Derivation(silhouette, encode(List.of(silhouette.box(Transform.IDENTITY))).length);
    }

    /** On the worker: the encoded boxes of a cell's groups. */
    byte[] derive(List<StoredGroup> groups) {
        RecordReader reader = new RecordReader();
        return encode(silhouette.derive(
                groups.stream().map(group -> reader.group(group.entry())).toList()));
    }

    private static byte[] encode(List<EntityRecord> boxes) {
        return new RecordWriter().records(boxes, true);
    }
}
