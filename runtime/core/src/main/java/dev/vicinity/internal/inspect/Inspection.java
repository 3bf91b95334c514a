package dev.vicinity.internal.inspect;

import com.jme3.asset.AssetManager;
import dev.vicinity.info.Config;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.asset.ArtTrial;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.ContentHash;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.prefab.note.PrefabNotes;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a world file, a cell at a time. */
public final class Inspection {
    private static final int HEAVIEST = 10;
    private static final Comparator<WorldInfo.Cell> BY_WEIGHT =
            Comparator.comparingLong(WorldInfo.Cell::bytes).reversed();

    private final ContentFile file;
    private final boolean verifies;
    private final @Nullable ArtInspection art;
    private final ContentHash hash;
    private final List<WorldInfo.Cell> heaviest = new ArrayList<>();
    private final Map<String, Long> assets = new HashMap<>();
    private final List<String> faults = new ArrayList<>();

    /** What the cells of the current layer add up to. */
    private LayerHeader.Totals counted = LayerHeader.Totals.NONE;

    private Inspection(ContentFile file, boolean verifies, @Nullable ArtInspection art) {
        this.art = art;
        this.file = file;
        this.verifies = verifies;
        this.hash = new ContentHash(file.header().grid());
    }

    /** Every block is read either way. To verify is to hold the file's parts against each other as well. */
    public static WorldInfo of(ContentFile file, long bytes, boolean verifies, @Nullable AssetManager assets) {
        try (ArtInspection art = assets == null ? null : new ArtInspection(assets, file, verifies)) {
            return new Inspection(file, verifies, art).run(bytes);
        }
    }

    private WorldInfo run(long bytes) {
        Header header = file.header();
        for (int layer = 0; layer < header.layers().size(); layer++) {
            for (int level = 0; level <= header.layers().get(layer).upperLevels(); level++) {
                layer(header.numberOf(layer, level), header.layers().get(layer), level);
            }
        }
        List<StoredStamp> stamps = new ArrayList<>();
        attempt("the stamps", () -> stamps.addAll(file.stamps()));
        if (verifies) {
            if (faults.isEmpty() && !hash.finish(stamps).equals(header.contentHash())) {
                faults.add("the content does not have the hash that the header gives");
            }
            for (String section : file.sectionNames()) {
                attempt("the section " + Values.describe(section), () -> file.checkSection(section));
            }
            attempt("the notes on prefabs", () -> PrefabNotes.of(file));
            attempt(
                    "the database",
                    () -> file.structuralFaults().forEach(fault -> faults.add("the database: " + fault)));
        }
        List<String> ancestors = new ArrayList<>();
        attempt(
                "its ancestors",
                () -> ancestors.addAll(Ancestors.of(file).nextIds().keySet()));
        return new WorldInfo(
                header.contentHash(),
                List.copyOf(ancestors),
                header.cellSize(),
                new Config.GridOrigin(header.grid().originX(), header.grid().originZ()),
                bytes,
                sum(header.layers()),
                header.layers().stream()
                        .collect(Collectors.groupingBy(LayerHeader::name, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(storeys -> new WorldInfo.Layer(
                                storeys.get(0).name(),
                                storeys.get(0).enabled(),
                                storeys.get(0).radii().load(),
                                storeys.get(0).radii().unload(),
                                sum(storeys)))
                        .toList(),
                new WorldInfo.Stamps(
                        count(stamps, Stamp.Flatten.class),
                        count(stamps, Stamp.Road.class),
                        count(stamps, Stamp.Hole.class)),
                List.copyOf(heaviest),
                assets.entrySet().stream()
                        .map(asset -> new WorldInfo.Asset(asset.getKey(), asset.getValue()))
                        .sorted(Comparator.comparingLong(WorldInfo.Asset::uses)
                                .reversed()
                                .thenComparing(WorldInfo.Asset::name))
                        .toList(),
                List.copyOf(faults),
                art == null ? null : art.result());
    }

    private void layer(int number, LayerHeader layer, int level) {
        String where = (level == 0 ? "" : "level " + level + " of ") + "layer " + Values.describe(layer.name());
        int faultsBefore = faults.size();
        counted = LayerHeader.Totals.NONE;
        if (art != null && layer.derivation() != null) {
            art.turnTo(layer.name(), null);
            art.addMaterial(layer.derivation().material());
        }
        attempt("the manifest of " + where, () -> {
            for (CellKey page : file.pages(number, Span.ALL)) {
                attempt("page " + page + " of the manifest of " + where, () -> {
                    for (ManifestLine line : file.page(number, page)) {
                        attempt(
                                "cell "
                                        + file.header()
                                                .keyText(file.header().layers().indexOf(layer), line.key()) + " of "
                                        + where,
                                () -> cell(number, layer, line));
                    }
                });
            }
        });
        if (verifies
                && faults.size() == faultsBefore
                && !counted.equals(file.header().totals(number))) {
            faults.add(where + ": its manifest does not add up to the totals in the header");
        }
    }

    private void cell(int layer, LayerHeader header, ManifestLine line) {
        String name = header.name();
        if (line.groups() > 0) {
            heaviest.add(new WorldInfo.Cell(
                    name, file.header().keyText(layer, line.key()), line.groups(), line.entities(), line.bytes()));
            heaviest.sort(BY_WEIGHT);
            heaviest.subList(Math.min(HEAVIEST, heaviest.size()), heaviest.size())
                    .clear();
        }
        List<LogEntry> groups = line.groups() > 0 ? file.entries(layer, line.key()) : List.of();
        byte[] proxy = line.proxyStored() ? file.proxy(layer, line.key()) : new byte[0];
        RecordReader reader = new RecordReader();
        if (art != null) {
            boolean isABlock = layer >= file.header().layers().size();
            art.turnTo(name, isABlock ? null : file.header().keyText(layer, line.key()));
        }
        groups.forEach(group -> countAssets(reader.group(group), true));
        List<EntityRecord> standIns = reader.records(proxy);
        standIns.forEach(record -> countAssets(record, false));
        if (art != null) {
            art.endCell();
        }
        FarGeometry.check(standIns);
        if (verifies) {
            boolean authored = line.authoredRecords() > 0;
            agree("groups", line.groups(), groups.size());
            agree(
                    "entities",
                    line.entities(),
                    groups.stream().mapToLong(group -> group.ids().length).sum());
            agree(
                    "bytes",
                    line.bytes(),
                    groups.stream().mapToLong(LogEntry::size).sum());
            agree(
                    "entities in its proxy",
                    line.authoredRecords(),
                    authored ? standIns.stream().mapToLong(EntityRecord::size).sum() : 0);
            boolean merged = LayerHeader.merges(header.derivation());
            if (line.proxyStored() || !merged) {
                agree("bytes of proxy", line.authoredBytes(), authored || merged ? proxy.length : 0);
            }
            checkIndex(layer, line.key(), groups);
            hash.add(header, line, groups, proxy);
            counted =
                    counted.plus(line, line.proxyStored() ? proxy.length : bytesYetToDerive(header.derivation(), line));
        }
    }

    /** The boxes of content that is measured from the ground are not in the file. */
    private long bytesYetToDerive(@Nullable ProxyOptions options, ManifestLine line) {
        if (options == null || line.suppressed() || line.groups() + line.mergedBytes() == 0) {
            return 0;
        }
        Silhouette boxes = Silhouette.of(options, record -> null);
        return (long) boxes.boxBytes() * boxes.boxCount((int) line.groups());
    }

    /** Ids are indexed in runs, so it looks up both ends of each. */
    private void checkIndex(int layer, CellKey key, List<LogEntry> groups) {
        long[] ids = groups.stream()
                .flatMapToLong(group -> Arrays.stream(group.ids()))
                .sorted()
                .toArray();
        for (int i = 0; i < ids.length; i++) {
            boolean inside = i > 0 && i < ids.length - 1 && ids[i + 1] - ids[i - 1] == 2;
            if (!inside && !key.equals(file.cellOf(layer, ids[i]))) {
                throw new DamagedDataException("the index of ids does not lead to entity " + ids[i]);
            }
        }
    }

    private void countAssets(EntityRecord record, boolean isContent) {
        if (art != null) {
            art.add(record, isContent);
        }
        if (record.components().get(Builtin.MODEL) instanceof Table model) {
            for (String field : List.of("model", "material")) {
                if (model.get(field) instanceof String name) {
                    // "file#3" is one mesh of the file, and it is the file that has to ship.
                    assets.merge(name.indexOf('#') < 0 ? name : ArtTrial.fileOf(name), 1L, Long::sum);
                }
            }
        }
        for (EntityRecord child : record.children()) {
            countAssets(child, isContent);
        }
    }

    private void attempt(String part, Runnable read) {
        try {
            read.run();
        } catch (StoreException | DamagedDataException e) {
            faults.add(part + ": " + (e.getCause() == null ? e : e.getCause()).getMessage());
        }
    }

    private static long count(List<StoredStamp> stamps, Class<? extends Stamp> kind) {
        return stamps.stream().map(StoredStamp::stamp).filter(kind::isInstance).count();
    }

    private static void agree(String what, long listed, long found) {
        if (listed != found) {
            throw new DamagedDataException("the manifest lists " + listed + " " + what + ", but it has " + found);
        }
    }

    /** With the levels above them. */
    private WorldInfo.Totals sum(List<LayerHeader> layers) {
        Header header = file.header();
        Function<ToLongFunction<LayerHeader.Totals>, Long> all = count -> layers.stream()
                .flatMap(layer -> IntStream.rangeClosed(0, layer.upperLevels())
                        .mapToObj(level ->
                                header.totals(header.numberOf(header.layers().indexOf(layer), level))))
                .mapToLong(count)
                .sum();
        return new WorldInfo.Totals(
                all.apply(LayerHeader.Totals::cells),
                all.apply(LayerHeader.Totals::groups),
                all.apply(LayerHeader.Totals::entities),
                all.apply(LayerHeader.Totals::bytes),
                all.apply(LayerHeader.Totals::proxies));
    }
}
