package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Originals;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.CellMeasure;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a cell of a checkpoint that has changed since the save before it. */
final class CellAmender {
    /** A cell's line in the world file, and the groups there that the save replaces. */
    private record Baked(@Nullable ManifestLine line, List<LogEntry> groups) {}

    private final Archive archive;
    private final @Nullable ContentSource world;
    private final SaveSnapshot outline;
    private final CellMeasure measure;
    private final Set<CellAddress> inVfs;

    CellAmender(
            Archive archive,
            @Nullable ContentSource world,
            SaveSnapshot outline,
            CellMeasure measure,
            Set<CellAddress> inVfs) {
        this.inVfs = inVfs;
        this.archive = archive;
        this.world = world;
        this.outline = outline;
        this.measure = measure;
    }

    /** -1 if the file has no such layer. */
    static int numberIn(ContentSource file, LayerHeader layer) {
        List<LayerHeader> layers = file.header().layers();
        return IntStream.range(0, layers.size())
                .filter(i -> layers.get(i).name().equals(layer.name())
                        && layers.get(i).storey() == layer.storey())
                .findFirst()
                .orElse(-1);
    }

    void write(NewFile file, int number, CellKey key, SaveSnapshot.@Nullable SavedCell earlier, Overlay changes) {
        LayerHeader layer = outline.header().layers().get(number);
        Overlay overlay =
                Overlay.ofAll(earlier != null && earlier.line().notes().generated());
        if (earlier != null) {
            LogEntry.split(earlier.content()).forEach(overlay::put);
        }
        overlay.add(changes);
        Baked baked = baked(layer, key, overlay.entries.keySet());
        LongSet replaced = LongOpenHashSet.toSet(baked.groups.stream().mapToLong(LogEntry::rootId));
        List<LogEntry> entries = overlay.entries.values().stream()
                .filter(entry -> !entry.isTombstone() || replaced.contains(entry.rootId()))
                .sorted(Comparator.comparingLong(LogEntry::rootId))
                .toList();
        ManifestLine base =
                baked.line == null ? ManifestLine.blank(key) : LayerPages.effective(baked.line, layer.changes());
        ManifestLine ofProxy = earlier == null ? base : earlier.line();
        byte[] proxy = earlier == null ? new byte[0] : earlier.proxy();
        if (entries.isEmpty()
                && !overlay.isGenerated()
                && baked.line == null
                && proxy.length == 0
                && !ofProxy.suppressed()) {
            return;
        }
        ManifestLine line = measure.amend(
                base, layer.rule().cut().over(outline.header().grid()), entries, baked.groups, overlay.isGenerated());
        Originals originals = baked.line == null
                ? Originals.NONE
                : CellSnapshot.originals(baked.groups, baked.line, outline.relief());
        new SaveSnapshot.SavedCell(
                        number,
                        new ManifestLine(
                                key,
                                line.groups(),
                                line.entities(),
                                line.bytes(),
                                ofProxy.authoredRecords(),
                                ofProxy.authoredBytes(),
                                ofProxy.suppressed(),
                                proxy.length > 0,
                                ofProxy.inVfs() || inVfs.contains(new CellAddress(layer.name(), layer.storey(), key)),
                                line.notes()),
                        LogEntry.join(entries),
                        proxy,
                        originals.encode())
                .writeTo(file);
    }

    private Baked baked(LayerHeader layer, CellKey key, LongSet roots) {
        ContentSource file = world;
        int number = file == null || layer.changes().cleared() ? -1 : numberIn(file, layer);
        if (file == null || number < 0) {
            return new Baked(null, List.of());
        }
        boolean anyBaked = roots.longStream().anyMatch(Ids::isBaked);
        return archive.readWorldFile(() -> {
            ManifestLine line = file.page(number, Span.pageOf(key)).stream()
                    .filter(each -> each.key().equals(key))
                    .findFirst()
                    .orElse(null);
            return new Baked(
                    line,
                    line == null || !anyBaked
                            ? List.of()
                            : file.entriesWith(number, key, roots::contains).stream()
                                    .filter(entry -> roots.contains(entry.rootId()))
                                    .toList());
        });
    }
}
