package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.option.ProxyOptions;
import java.util.List;

/** A way to derive proxies. */
record Derivation(ProxyOptions options, Silhouette silhouette, int boxBytes) {
    static Derivation of(ProxyOptions given, Stage stage) {
        // A copy, since the game may go on to change the options that it gave.
        ProxyOptions options = LayerHeader.derivation(LayerHeader.table(given));
        Silhouette silhouette = Silhouette.of(options, stage::measure);
        return new Derivation(options, silhouette, silhouette.boxBytes());
    }

    /** On the worker: the encoded boxes of a cell's groups. */
    byte[] derive(List<LogEntry> groups, Relief relief) {
        RecordReader reader = new RecordReader();
        return Silhouette.encode(silhouette.derive(groups.stream()
                .map(reader::group)
                .map(new OnGround(relief)::settled)
                .toList()));
    }

    /** Whether the boxes of these groups depend on the ground, and so cannot be kept in a world file. */
    static boolean needsGround(List<LogEntry> groups) {
        RecordReader reader = new RecordReader();
        return groups.stream().map(reader::group).anyMatch(OnGround::anyMarked);
    }
}
