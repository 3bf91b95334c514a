package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.Span;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills an emptied store with a save's layers and cells, over those of the open world. */
final class LayerRestorer {
    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;

    LayerRestorer(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    void restore(SaveContents save, SavedIds ids) {
        restoreLayers(save.header);
        for (int i = 0; i < save.header.layers().size(); i++) {
            int number = i;
            LayerHeader header = save.header.layers().get(i);
            Layer layer = manifest.layer(header.name(), header.storey());
            layer.widen(header.spread());
            save.file.forEachLine(
                    number,
                    line -> restoreCell(layer, line, save.content(number, line), save.proxy(number, line), ids));
        }
    }

    private void restoreLayers(Header header) {
        Map<Layer, LayerHeader> saved = new HashMap<>();
        manifest.derivationOfNewLayers = derivation(header.derivationOfNewLayers());
        header.layers().forEach(layer -> saved.put(manifest.layer(layer.name(), layer.storey()), layer));
        for (Layer layer : manifest.layers(null)) {
            LayerHeader was = saved.getOrDefault(layer, saved.get(manifest.layer(layer.name)));
            streamer.configuration.setState(
                    layer.name, was == null ? LayerState.ACTIVATED : was.rule().state());
            Derivation derivation = was == null ? manifest.derivationOfNewLayers : derivation(was.derivation());
            if (streamer.mounting.numberOf(layer.name, layer.storey) < 0
                    || (was != null && was.changes().cleared())) {
                layer.derivation = derivation;
                continue;
            }
            Pages pages = streamer.mounting.mount(layer);
            if (was != null && was.changes().rederived()) {
                List<Line> unread = pages.unread(Span.ALL);
                manifest.pyramids.drop(layer);
                pages.rederive(derivation, was.changes().overwritten(), unread);
                manifest.pyramids.rebuild(layer, unread);
            }
        }
    }

    private void restoreCell(Layer layer, Line line, List<LogEntry> changes, List<EntityRecord> proxy, SavedIds ids) {
        Cell cell = manifest.cell(layer, line.key());
        cell.generated |= line.notes().generated();
        Footprints.grow(cell, line.notes().footprint());
        if (line.notes().bounds() != null) {
            parts.ledger().extents.grow(cell, line.notes().bounds());
        }
        Store store = line.inVfs() ? Store.VFS : Store.MEMORY;
        long bytes = line.bytes();
        for (LogEntry saved : changes) {
            LogEntry entry = ids.renumber(saved);
            bytes += entry.size() - saved.size();
            parts.ledger().append(cell, store, entry);
        }
        parts.ledger()
                .count(
                        cell,
                        line.groups() - cell.tally.groups,
                        line.entities() - cell.tally.entities,
                        bytes - cell.tally.bytes);
        Line now = cell.line();
        boolean keepsProxy = !line.proxyStored()
                && line.suppressed() == now.suppressed()
                && (line.authoredRecords() > 0) == (now.authoredRecords() > 0);
        if (keepsProxy) {
            manifest.review(cell);
        } else {
            streamer.proxies.author(
                    cell,
                    proxy.stream().map(record -> References.map(record, ids)).toList(),
                    line.suppressed(),
                    line.proxyStored() ? streamer.configuration.storeOr(null) : store);
        }
        parts.keepPace();
    }

    private @Nullable Derivation derivation(@Nullable ProxyOptions options) {
        return options == null ? null : Derivation.of(options, parts.stage());
    }
}
