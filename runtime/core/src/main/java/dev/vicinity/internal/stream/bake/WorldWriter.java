package dev.vicinity.internal.stream.bake;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.clock.Stamps;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentHash;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.KeyIndex;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.prefab.note.NoteTaker;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.persist.AgendaCells;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Writes the cells of a bake, their proxies and the header. */
public final class WorldWriter {
    private final World world;
    private final WorldClock clock;
    private final ScenePort scene;
    private final ArtCache art;
    private final Manifest manifest;
    private final Configuration configuration;
    private final Supplier<NoteTaker> noteTakers;
    final Progress progress;

    public WorldWriter(
            World world,
            WorldClock clock,
            ScenePort scene,
            ArtCache art,
            Manifest manifest,
            Configuration configuration,
            Supplier<NoteTaker> noteTakers,
            Progress progress) {
        this.world = world;
        this.clock = clock;
        this.scene = scene;
        this.art = art;
        this.manifest = manifest;
        this.configuration = configuration;
        this.noteTakers = noteTakers;
        this.progress = progress;
    }

    /** Runs on the worker while the frame thread waits, so it may read that thread's state. */
    Baked write(
            Map<Layer, LayerSnapshot> layers, BakedIds bakedIds, NewFile file, FarFieldLosses losses, Shelves shelves) {

        ContentHash hash = new ContentHash(manifest.grid());
        List<LayerHeader> headers = new ArrayList<>();
        BakedProxies proxies = new BakedProxies(world, scene, art, shelves, losses);
        BakedLevels levels = new BakedLevels(file, layers.size(), proxies, progress);
        RecordReader reader = new RecordReader();
        NoteTaker copies = noteTakers.get();
        KeyIndex.Writer keys = new KeyIndex.Writer();
        AgendaCells agenda = new AgendaCells();
        layers.forEach((layer, cells) -> {
            progress.begin("writing the layer " + Values.describe(layer.name), cells.size());
            BakedLevels.Blocks above = new BakedLevels.Blocks();
            LayerHeader.Totals totals = LayerHeader.Totals.NONE;
            for (CellSnapshot cell : cells) {
                ManifestLine line = cell.line();
                if (line.groups() > 0
                        || line.authoredRecords() > 0
                        || line.notes().generated()) {
                    List<LogEntry> groups = copies.unmark(bakedIds.renumber(cell.groups(shelves))).stream()
                            .map(group -> Stamps.baked(group, clock, world.types))
                            .toList();
                    index(groups, headers.size(), line.key(), file);
                    keys.add(groups);
                    byte[] authored = bakedIds.renumberProxy(cell.authoredProxy(shelves));
                    copies.noteProxy(authored);
                    if (copies.needRoom()) {
                        file.packTighter();
                    }
                    Derivation derivation = layer.derivation(line);
                    byte[] proxy = derivation == null
                            ? authored
                            : proxies.ofCell(layer, derivation, line.key(), groups, cell.isAsStored());
                    ManifestLine baked = new ManifestLine(
                            line.key(),
                            line.groups(),
                            line.entities(),
                            groups.stream().mapToLong(LogEntry::size).sum(),
                            line.authoredRecords(),
                            derivation != null && derivation.merges() ? proxy.length : authored.length,
                            line.suppressed(),
                            proxy.length > 0,
                            false,
                            line.notes());
                    hash.add(
                            LayerHeader.identity(
                                    layer.name,
                                    layer.storey,
                                    configuration.rule(layer.name).cut()),
                            line.key(),
                            groups,
                            authored);
                    Columns columns = groups.isEmpty() ? null : Columns.of(groups, reader);
                    file.putCell(headers.size(), baked, columns == null ? new byte[0] : columns.bytes(), proxy);
                    if (columns != null && columns.componentTables().stream().anyMatch(this::isEverDue)) {
                        agenda.add(headers.size(), line.key());
                    }
                    totals = totals.plus(baked, layer.proxyBytes(baked));
                    if (layer.hasLevels() && layer.proxyRecords(baked) > 0) {
                        above.addPart(baked);
                    }
                }
                if (layer.hasLevels() && !cell.isAsStored()) {
                    above.changed.add(line.key().block());
                }
                progress.cellDone();
            }
            if (layer.derivation() != null) {
                levels.add(layer, layer.derivation(), headers.size(), above);
            }
            headers.add(new LayerHeader(
                    layer.name,
                    layer.storey,
                    configuration.rule(layer.name),
                    layer.derivation() == null ? null : layer.derivation().options(),
                    totals,
                    LayerHeader.Changes.NONE,
                    layer.spread()));
        });
        file.doubledId().ifPresent(id -> {
            throw doubled(id);
        });
        if (bakedIds.nextId() > Ids.END_OF_BAKED) {
            throw new InputException("no ids are left above the highest that an input gives: lower it, or take it out");
        }
        copies.writeTo(file);
        keys.writeTo(file);
        agenda.writeTo(file);
        file.put(Section.RENUMBERED, bakedIds.numbering.renumbered());
        List<StoredStamp> stamps = world.stamps.baked();
        file.putStamps(stamps);
        String contentHash = hash.finish(stamps);
        file.put(
                Section.ANCESTORS,
                bakedIds.numbering.ancestors().without(contentHash).encode());
        long bytes = file.commit(new Header(
                contentHash, manifest.grid(), bakedIds.nextId(), headers, "", List.of(), null, levels.totals));
        return bakedIds.numbering.result(
                contentHash,
                headers.stream().mapToLong(layer -> layer.totals().cells()).sum(),
                headers.stream().mapToLong(layer -> layer.totals().entities()).sum(),
                bytes);
    }

    private boolean isEverDue(Table components) {
        return components.get(Builtin.TIMERS) != null || world.types.travellerIn(components) != null;
    }

    private static InputException doubled(long id) {
        return new InputException("two entities have the id " + id + ": take it out of one that was copied");
    }

    private static void index(List<LogEntry> groups, int layer, CellKey key, NewFile file) {
        long[] ids = groups.stream()
                .flatMapToLong(entry -> Arrays.stream(entry.ids()))
                .sorted()
                .toArray();
        int first = 0;
        for (int i = 1; i <= ids.length; i++) {
            if (i < ids.length && ids[i] == ids[i - 1]) {
                throw doubled(ids[i]);
            }
            if (i == ids.length || ids[i] != ids[i - 1] + 1) {
                file.putIds(ids[first], i - first, layer, key);
                first = i;
            }
        }
    }
}
