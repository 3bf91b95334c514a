package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.List;

/** A way to derive proxies. Every box is encoded in {@code boxBytes}, so their size is known before they are made. */
record Derivation(ProxyOptions options, Silhouette silhouette, int boxBytes) {
    static Derivation of(ProxyOptions given, Stage stage) {
        // A copy, since the game may go on to change the options that it gave.
        ProxyOptions options = LayerHeader.derivation(LayerHeader.table(given));
        Silhouette silhouette = Silhouette.of(options, stage::measure);
        return new Derivation(options, silhouette, encode(List.of(silhouette.box(Transform.IDENTITY))).length);
    }

    /** On the worker: the encoded boxes of a cell's groups. */
    byte[] derive(List<LogEntry> groups) {
        RecordReader reader = new RecordReader();
        return encode(silhouette.derive(groups.stream().map(reader::group).toList()));
    }

    private static byte[] encode(List<EntityRecord> boxes) {
        return new RecordWriter().records(boxes, true);
    }
}
