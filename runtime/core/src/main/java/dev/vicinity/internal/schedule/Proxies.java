package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Derived;
import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says what each cell's proxy is: authored records, derived boxes, or nothing. */
public final class Proxies {
    /** The boxes of this many groups are derived and written together, which bounds the memory of a derivation. */
    private static final int GROUPS_PER_JOB = 20_000;

    private static final int MERGES_PER_JOB = 256;

    private final Parts parts;
    private final Manifest manifest;
    private final StandIns standIns;
    private final Configuration configuration;
    private final Generation generation;
    private final Progress progress;

    Proxies(Parts parts, StandIns standIns, Configuration configuration, Generation generation, Progress progress) {
        this.progress = progress;
        this.generation = generation;
        this.parts = parts;
        this.manifest = parts.manifest();
        this.standIns = standIns;
        this.configuration = configuration;
    }

    /** No records leave the cell without a proxy. */
    public void set(String key, List<EntityRecord> records, @Nullable String layer) {
        set(key, records, layer, parts.world().types::check);
    }

    /** For records that a bake has read and checked. */
    public void setChecked(String key, List<EntityRecord> records, String layer) {
        set(key, records, layer, record -> {});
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
        author(cell, records, records.isEmpty() && cell.tally.groups > 0, configuration.storeOr(null));
    }

    /** With no records the cell's proxy is derived, unless it is suppressed. */
    void author(Cell cell, List<EntityRecord> records, boolean suppressed, Store store) {
        byte[] encoded = new RecordWriter().records(records, false);
        ProxySlot proxy = redefine(cell);
        proxy.setByGame = true;
        proxy.suppressed = suppressed;
        proxy.authoredRecords = records.stream().mapToInt(EntityRecord::size).sum();
        proxy.authoredBytes = encoded.length;
        if (records.isEmpty()) {
            standIns.lower(cell);
            return;
        }
        parts.ledger().anyReferences |= records.stream().anyMatch(References::anyIn);
        proxy.store = store;
        parts.archive().replace(store, cell.proxyAddress(), encoded);
        parts.archive().keepPace();
        manifest.review(cell);
    }

    public Derived derive(ProxyOptions options) {
        Derivation derivation = Derivation.of(options, parts.stage());
        Derivation.checkWrap(
                derivation,
                options.layer() == null
                        ? Cut.PLAIN.over(manifest.cellSize, manifest.torus)
                        : manifest.lattice(options.layer()));
        for (Layer layer : manifest.layers(options.layer())) {
            Derivation.checkWrap(derivation, layer.lattice);
            if (layer.sowing != null) {
                layer.sowing.check(derivation);
            }
        }
        generation.makeAreas(options.layer(), true);
        // Read before anything changes, since it can fail.
        Map<Layer, List<Line>> unread = new HashMap<>();
        manifest.layers(options.layer())
                .forEach(layer -> unread.put(layer, layer.pages == null ? List.of() : layer.pages.unread(Span.ALL)));
        if (options.layer() == null) {
            manifest.derivationOfNewLayers = derivation;
        } else {
            manifest.layer(Manifest.layerName(options.layer()));
        }
        List<Cell> derived = new ArrayList<>();
        LongSummaryStatistics unreadBoxes = new LongSummaryStatistics();
        manifest.aimsStale = true;
        List<StandIn> outdated = new ArrayList<>();
        for (Layer layer : manifest.layers(options.layer())) {
            derivation.takeOver(layer);
            outdated.addAll(standIns.disown(layer.upperLevels()));
            manifest.pyramids.drop(layer);
            if (layer.pages != null) {
                List<Line> lines = requireNonNull(unread.get(layer));
                layer.pages.rederive(derivation, options.overwrite(), lines);
                lines.stream()
                        .map(layer.pages::inForce)
                        .filter(line -> layer.derivation(line) != null)
                        .forEach(line -> unreadBoxes.accept(layer.proxyRecords(line)));
            }
            layer.derivation = derivation;
            for (Cell cell : layer.grid.all()) {
                if (cell.tally.groups > 0 && (options.overwrite() || !cell.hasAuthoredProxy())) {
                    redefine(cell);
                    cell.settled = false;
                    manifest.review(cell);
                    derived.add(cell);
                }
            }
            manifest.pyramids.rebuild(layer, unread.getOrDefault(layer, List.of()));
        }
        // A cell with standing groups is derived when it is let go, from what they are then.
        List<Cell> away =
                derived.stream().filter(cell -> cell.standingCount() == 0).toList();
        long records = unreadBoxes.getSum()
                + derived.stream().mapToLong(Cell::proxyRecords).sum();
        progress.begin("deriving proxies", away.size());
        if (derivation.merges()) {
            storeMerged(away);
        } else {
            storeBoxes(away, derivation);
        }
        for (Layer layer : manifest.layers(options.layer())) {
            for (Layer upper : layer.upperLevels()) {
                records += upper.proxies;
                // Those of an open world are merged as they are needed, which spares reading all of it.
                List<Cell> blocks = layer.pages == null ? upper.grid.all() : List.of();
                progress.begin("merging level " + upper.height, blocks.size());
                storeMerged(blocks);
            }
        }
        outdated.forEach(standIn -> standIns.takeDown(standIn, StopReason.RELEASED));
        return new Derived(derived.size() + unreadBoxes.getCount(), records);
    }

    private void storeMerged(List<Cell> cells) {
        for (int from = 0; from < cells.size(); from += MERGES_PER_JOB) {
            Map<Cell, Recipe> recipes = new LinkedHashMap<>();
            cells.subList(from, Math.min(cells.size(), from + MERGES_PER_JOB))
                    .forEach(cell -> recipes.put(cell, new Recipe(cell, parts, new Backlog(parts.art()))));
            parts.archive().call(shelves -> {
                recipes.forEach((cell, recipe) -> attempt(cell.key, () -> recipe.fetch(shelves)));
                return true;
            });
            recipes.values().forEach(Recipe::settle);
        }
    }

    private void attempt(CellKey key, Runnable derivation) {
        try {
            derivation.run();
        } catch (RuntimeException e) {
            Log.warn("the proxy of cell " + key + " will be derived when it is needed: " + StoreException.explain(e));
        }
        progress.cellDone();
    }

    private ProxySlot redefine(Cell cell) {
        ProxySlot proxy = cell.proxySlot();
        manifest.eraseProxy(cell);
        proxy.cancelRead();
        proxy.changed();
        proxy.fault = null;
        proxy.suppressed = false;
        proxy.authoredRecords = 0;
        proxy.authoredBytes = 0;
        proxy.mergedBytes = 0;
        return proxy;
    }

    private void storeBoxes(List<Cell> cells, Derivation derivation) {
        int next = 0;
        while (next < cells.size()) {
            Map<DeriveJob, Cell> jobs = new LinkedHashMap<>();
            for (long groups = 0; next < cells.size() && groups < GROUPS_PER_JOB; next++) {
                jobs.put(DeriveJob.of(cells.get(next), derivation, parts), cells.get(next));
                groups += cells.get(next).tally.groups;
            }
            for (DeriveJob done : parts.archive().call(shelves -> run(jobs.keySet(), shelves))) {
                ProxySlot proxy = requireNonNull(jobs.get(done)).proxySlot();
                proxy.storedVersion = proxy.version;
            }
        }
    }

    /** On the worker. Returns the jobs that succeeded. */
    private List<DeriveJob> run(Collection<DeriveJob> jobs, Shelves shelves) {
        List<DeriveJob> done = new ArrayList<>();
        Backlog backlog = new Backlog(parts.art());
        Map<Store, Map<Address, byte[]>> boxes = new EnumMap<>(Store.class);
        for (DeriveJob job : jobs) {
            attempt(job.proxy().key(), () -> {
                boxes.computeIfAbsent(job.store(), unused -> new HashMap<>())
                        .put(job.proxy(), job.derive(shelves, backlog));
                done.add(job);
            });
        }
        boxes.forEach(shelves::replace);
        return done;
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
