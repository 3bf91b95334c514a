package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.proxy.Merger;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to derive proxies. A merged one counts as one box until its size is known. */
record Derivation(
        ProxyOptions options,
        Silhouette silhouette,
        int boxBytes,
        @Nullable Merger merger,
        Stage stage) {
    static Derivation of(ProxyOptions given, Stage stage) {
        // A copy, since the game may go on to change the options that it gave.
        ProxyOptions options = LayerHeader.derivation(LayerHeader.table(Merger.checked(given)));
        Silhouette silhouette = Silhouette.of(options, stage::measure);
        boolean merges = options.granularity() == ProxyOptions.Granularity.MERGED;
        return new Derivation(
                options,
                silhouette,
                silhouette.boxBytes(),
                merges ? new Merger(options.material()) : null,
                stage);
    }

    /** Refuses a map that would cut a block of the top level in two. */
    static void checkWrap(@Nullable Derivation derivation, Lattice cells) {
        int top = derivation == null ? 0 : derivation.options.levels() - 1;
        new Lattice(cells.size() * (1 << top), 0, false, cells.torus())
                .checkPeriods("level " + top + " of the merged proxies");
    }

    boolean merges() {
        return merger != null;
    }

    long bytes(int records, int mergedBytes) {
        return merges() && mergedBytes > 0 ? mergedBytes : (long) boxBytes * records;
    }

    /** On the worker: the encoded proxy of the records in a square. */
    byte[] merge(List<EntityRecord> records, double side, Relief relief) {
        List<EntityRecord> settled =
                records.stream().map(new OnGround(relief)::settled).toList();
        return Silhouette.encode(List.of(requireNonNull(merger).merge(settled, side, stage::reduce)));
    }

    /** On the worker: what a world file can keep of the proxy of a cell's groups, which may be nothing. */
    byte[] bake(List<LogEntry> groups, double side, Relief relief) {
        if (needsGround(groups) && (!merges() || relief.equals(Relief.NONE))) {
            return new byte[0];
        }
        return merges()
                ? merge(groups.stream().map(new RecordReader()::group).toList(), side, relief)
                : derive(groups, Relief.NONE);
    }

    /** On the worker: the encoded boxes of a cell's groups. */
    byte[] derive(List<LogEntry> groups, Relief relief) {
        RecordReader reader = new RecordReader();
        return Silhouette.encode(silhouette.derive(groups.stream()
                .map(reader::group)
                .map(new OnGround(relief)::settled)
                .toList()));
    }

    private static boolean needsGround(List<LogEntry> groups) {
        RecordReader reader = new RecordReader();
        return groups.stream().map(reader::group).anyMatch(OnGround::anyMarked);
    }
}
