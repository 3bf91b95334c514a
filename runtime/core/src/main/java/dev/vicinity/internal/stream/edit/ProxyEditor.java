package dev.vicinity.internal.stream.edit;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Derived;
import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.farfield.ProxyPrecomputer;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says what each cell's proxy is: authored records, derived boxes, or nothing. */
public final class ProxyEditor {
    private final World world;
    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Pyramids pyramids;
    private final ProxyPrecomputer precomputer;
    private final ProxyLoader proxyLoader;
    private final Configuration configuration;
    private final Generators generators;

    public ProxyEditor(
            World world,
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            Pyramids pyramids,
            ProxyPrecomputer precomputer,
            ProxyLoader proxyLoader,
            Configuration configuration,
            Generators generators) {
        this.world = world;
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.pyramids = pyramids;
        this.precomputer = precomputer;
        this.proxyLoader = proxyLoader;
        this.configuration = configuration;
        this.generators = generators;
    }

    /** No records leave the cell without a proxy. */
    public void set(String key, List<EntityRecord> records, @Nullable String layer) {
        set(
                key,
                records.stream().map(world.types.versions::stamped).toList(),
                layer,
                record -> world.types.check(Versions.unstamped(record)));
    }

    /** As {@link #set}, for records that a bake has read and checked. */
    public void setChecked(String key, List<EntityRecord> records, String layer) {
        set(key, records, layer, record -> {});
    }

    /** With no records the cell's proxy is derived, unless it is suppressed. */
    public void author(Cell cell, List<EntityRecord> records, boolean suppressed, Store store) {
        byte[] encoded = new RecordWriter().records(records, false);
        Headroom.checkToGrow(encoded.length);
        ledger.logs.noteReferences(records.stream().anyMatch(References::anyIn));
        cell.proxySlot().author(records.stream().mapToInt(EntityRecord::size).sum(), encoded, suppressed, store);
        if (records.isEmpty()) {
            proxyLoader.hide(cell);
        } else {
            manifest.keepPace();
        }
    }

    public Derived derive(ProxyOptions options) {
        Derivation derivation = Derivation.of(options, scene);
        Derivation.checkWrap(derivation, options.layer() == null ? manifest.grid() : manifest.lattice(options.layer()));
        for (Layer layer : manifest.layers(options.layer())) {
            Derivation.checkWrap(derivation, layer.lattice());
            if (layer.generator() != null) {
                layer.generator().check(derivation);
            }
        }
        generators.makeAreas(options.layer(), true);
        // The pages are read before anything changes, since that can fail.
        Map<Layer, List<ManifestLine>> unread = new HashMap<>();
        manifest.layers(options.layer())
                .forEach(layer -> unread.put(
                        layer, layer.pages() == null ? List.of() : layer.pages().unread(Span.ALL)));
        Headroom.checkToGrow(manifest.packer.bytesFor(manifest.layers(options.layer()).stream()
                .mapToLong(Layer::filledCells)
                .sum()));
        if (options.layer() == null) {
            manifest.deriveNewLayers(derivation);
        } else {
            manifest.layer(Manifest.layerName(options.layer()));
        }
        LongSummaryStatistics boxes = new LongSummaryStatistics();
        manifest.setAimsStale(true);
        List<LiveProxy> outdated = new ArrayList<>();
        for (Layer layer : manifest.layers(options.layer())) {
            derivation.noteLostLevels(layer);
            outdated.addAll(proxyLoader.takeShown(layer.upperLevels()));
            pyramids.drop(layer);
            LayerPages pages = LayerPages.of(layer);
            if (pages != null) {
                List<ManifestLine> lines = requireNonNull(unread.get(layer));
                pages.rederive(derivation, options.overwrite(), lines);
                lines.stream()
                        .map(pages::effective)
                        .filter(line -> layer.derivation(line) != null)
                        .forEach(line -> boxes.accept(layer.proxyRecords(line)));
            }
            layer.setDerivation(derivation);
            manifest.packer.forEach(
                    layer, cell -> cell.groups() > 0 && (options.overwrite() || !cell.hasAuthoredProxy()), cell -> {
                        cell.proxySlot().rederive();
                        boxes.accept(cell.proxyRecords());
                        archive.keepPace();
                    });
            pyramids.rebuild(layer, unread.getOrDefault(layer, List.of()));
        }
        outdated.forEach(liveProxy -> proxyLoader.remove(liveProxy, StopReason.RELEASED));
        Derived derived = new Derived(
                boxes.getCount(),
                boxes.getSum()
                        + manifest.layers(options.layer()).stream()
                                .flatMap(layer -> layer.upperLevels().stream())
                                .mapToLong(Layer::proxies)
                                .sum());
        precomputer.fill(manifest.layers(options.layer()));
        return derived;
    }

    private void set(String key, List<EntityRecord> records, @Nullable String layer, Consumer<EntityRecord> check) {
        String layerName = manifest.layerOr(layer);
        Lattice.Index square = manifest.lattice(layerName).parse(key);
        long size = 0;
        for (int i = 0; i < records.size(); i++) {
            try {
                check.accept(records.get(i));
                refuseSources(records.get(i));
            } catch (InputException e) {
                throw e.at(i).in("records");
            }
            size += records.get(i).size();
        }
        if (size > Limits.GROUP_ENTITIES) {
            throw new InputException("a proxy may hold at most " + Limits.GROUP_ENTITIES + " entities").in("records");
        }
        Cell cell = manifest.cell(manifest.layer(layerName, square.storey()), square.key());
        try {
            author(
                    cell,
                    OwnRefs.withoutIds(records),
                    records.isEmpty() && cell.groups() > 0,
                    configuration.storeOr(null));
        } finally {
            cell.review();
        }
    }

    private static void refuseSources(EntityRecord record) {
        if (record.components().get(Builtin.SOURCE) != null) {
            throw new InputException("a proxy may not hold a source")
                    .in(Builtin.SOURCE)
                    .in("components");
        }
        for (int i = 0; i < record.children().size(); i++) {
            try {
                refuseSources(record.children().get(i));
            } catch (InputException e) {
                throw e.at(i).in("children");
            }
        }
    }
}
