package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.NamedRefs;
import dev.vicinity.internal.file.ContentHash;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes all that the store knows as a world file, a cell at a time. */
public final class Baker {
    private final Parts parts;
    private final Configuration configuration;
    private final Generators generators;
    private final Progress progress;
    private final LostHandles lostHandles;

    Baker(Parts parts, Configuration configuration, Generators generators, GroupFinder finder, Progress progress) {
        this.lostHandles = new LostHandles(parts, finder);
        this.progress = progress;
        this.generators = generators;
        this.parts = parts;
        this.configuration = configuration;
    }

    public Baked bake(Path path) {
        return bake(path, new NamedRefs(), new byte[0]);
    }

    /** The placeholders of {@code names} become handles to the stored entities of those names. */
    public Baked bake(Path path, NamedRefs names, byte[] handEdits) {
        try (NewFile file = new NewFile(path, FileKind.WORLD)) {
            file.put(Section.EXTRAS, 0, Section.HAND_EDITS, handEdits);
            generators.makeAreas(null, false);
            parts.ledger().bringUpToDate();
            Map<Layer, LayerSnapshot> layers = new LinkedHashMap<>();
            parts.manifest()
                    .layers(null)
                    .forEach(layer -> layers.put(layer, new LayerSnapshot(parts, layer, Baker::lasts).withWorldFile()));
            BakedIds bakedIds = numbering(layers.values(), names);
            FarFieldLosses losses = new FarFieldLosses(path);
            // The frame thread waits, so the job may read what is otherwise the frame thread's own.
            Baked baked = parts.archive().call(shelves -> write(layers, bakedIds, file, losses, shelves));
            parts.world().editions.baked(baked.contentHash());
            losses.warn(List.copyOf(layers.keySet()));
            return baked;
        } catch (StoreException e) {
            // The worker reports all as a fault of the store, a refused input too.
            throw e.getCause() instanceof InputException refusal ? refusal : e;
        }
    }

    /** What an endless generator has made depends on where the sources have been, and it can make that again. */
    private static boolean lasts(Cell cell) {
        return !cell.stored().isPristine()
                || cell.isChanged()
                || requireNonNull(cell.layer().generator()).hasArea();
    }

    private BakedIds numbering(Collection<LayerSnapshot> layers, NamedRefs names) {
        BakedIds bakedIds = new BakedIds(parts.world().ids.nextBaked());
        if (parts.ledger().anyReferences() || layers.stream().anyMatch(LayerSnapshot::haveFreshReferences)) {
            parts.archive().call(shelves -> {
                bakedIds.resolveReferences(layers, names, parts.world(), shelves);
                return true;
            });
            lostHandles.refuse(bakedIds.unstored, layers);
        }
        return bakedIds;
    }

    private Baked write(
            Map<Layer, LayerSnapshot> layers, BakedIds bakedIds, NewFile file, FarFieldLosses losses, Shelves shelves) {
        double cellSize = parts.manifest().cellSize();
        ContentHash hash = new ContentHash(cellSize, parts.manifest().torus());
        List<LayerHeader> headers = new ArrayList<>();
        BakedProxies proxies = new BakedProxies(parts, shelves, losses);
        BakedLevels levels = new BakedLevels(file, layers.size(), proxies, progress);
        layers.forEach((layer, cells) -> {
            progress.begin("writing the layer " + Values.describe(layer.name), cells.size());
            BakedLevels.Blocks above = new BakedLevels.Blocks();
            LayerHeader.Totals totals = LayerHeader.Totals.NONE;
            for (CellSnapshot cell : cells) {
                Line line = cell.line();
                if (line.groups() > 0
                        || line.authoredRecords() > 0
                        || line.notes().generated()) {
                    List<LogEntry> groups = bakedIds.renumber(cell.groups(shelves));
                    byte[] content = LogEntry.join(groups);
                    byte[] authored = bakedIds.renumberProxy(cell.authoredProxy(shelves));
                    Derivation derivation = layer.derivation(line);
                    byte[] proxy = derivation == null
                            ? authored
                            : proxies.ofCell(layer, derivation, line.key(), groups, cell.isAsStored());
                    Line baked = new Line(
                            line.key(),
                            line.groups(),
                            line.entities(),
                            content.length,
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
                            content,
                            authored);
                    file.putCell(headers.size(), baked, content, proxy);
                    index(groups, headers.size(), line.key(), file);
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
            throw new InputException("two entities have the id " + id + ": take it out of one that was copied");
        });
        if (bakedIds.nextId() > Ids.END_OF_BAKED) {
            throw new InputException("no ids are left above the highest that an input gives: lower it, or take it out");
        }
        String contentHash = hash.finish();
        long bytes = file.commit(new Header(
                contentHash,
                cellSize,
                parts.manifest().torus(),
                bakedIds.nextId(),
                headers,
                "",
                List.of(),
                null,
                levels.totals));
        return new Baked(
                contentHash,
                headers.stream().mapToLong(layer -> layer.totals().cells()).sum(),
                headers.stream().mapToLong(layer -> layer.totals().entities()).sum(),
                bytes);
    }

    private static void index(List<LogEntry> groups, int layer, CellKey key, NewFile file) {
        long[] ids = groups.stream()
                .flatMapToLong(entry -> Arrays.stream(entry.ids()))
                .sorted()
                .toArray();
        int first = 0;
        for (int i = 1; i <= ids.length; i++) {
            if (i == ids.length || ids[i] != ids[i - 1] + 1) {
                file.putIds(ids[first], i - first, layer, key);
                first = i;
            }
        }
    }
}
