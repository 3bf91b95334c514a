package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the cells of generated layers as the rule comes to want them, and forgets those that are left unchanged. */
public final class Generation {
    private static final int BYTES_TO_FILE_AN_ENTITY = 24;

    private record Due(CellKey key, double distance) {}

    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;
    private final Fallowing fallowing;
    final Seeds seeds;

    /** Replaced, never changed, since a generator may add or clear another. */
    private List<Sowing> sowings = List.of();

    long groupsMade;

    /** Whether a generator is running. */
    private boolean making;

    Generation(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
        this.seeds = new Seeds(manifest);
        this.fallowing = new Fallowing(parts, streamer);
    }

    public void add(String name, Generator generator, GeneratorOptions options) {
        Layer layer = manifest.layer(Manifest.layerName(name));
        if (layer.sowing != null) {
            throw new IllegalStateException("the layer " + Values.describe(name) + " has a generator: clear it first");
        }
        Sowing sowing = new Sowing(layer, generator, options, seeds.numberFor(name, options.seed()));
        sowing.check(streamer.configuration.rule(name));
        sowing.check(layer.derivation);
        if (streamer.configuration.rule(name).persistent()) {
            sowing.around(0, 0, Double.POSITIVE_INFINITY, key -> {});
        }
        seeds.note(sowing);
        sowing.relief = parts.world().relief;
        layer.sowing = sowing;
        layer.probes.clear();
        sowings = Stream.concat(sowings.stream(), Stream.of(sowing)).toList();
    }

    /** Notes that a cell's content, even if it has none, is what a generator made before: none is to make it again. */
    public void markMade(String key, String layer) {
        Lattice.Index square = manifest.lattice(layer).parse(key);
        Cell cell = manifest.cell(manifest.layer(layer, square.storey()), square.key());
        cell.generated = true;
        manifest.review(cell);
        parts.keepPace();
    }

    /** Of one layer, or of all for null. */
    void remove(@Nullable String name) {
        manifest.layers(name).forEach(layer -> layer.sowing = null);
        sowings =
                sowings.stream().filter(sowing -> sowing.layer.sowing == sowing).toList();
    }

    /** Makes all of each area of one layer, or of all for null. It throws what a generator throws. */
    void makeAreas(@Nullable String name, boolean keep) {
        for (Sowing sowing : sowings) {
            fallowing.followGround(sowing);
            if (sowing.hasArea() && (name == null || name.equals(sowing.layer.name))) {
                sowing.around(0, 0, Double.POSITIVE_INFINITY, key -> {
                    manifest.find(sowing.layer, key);
                    make(sowing, key, streamer.configuration.storeOr(null));
                    parts.keepPace();
                });
                sowing.keepsAll |= keep;
                sowing.stale = true;
            }
        }
    }

    /**
     * Makes the cell that an entity is of, until the next step. Returns whether it found one. It throws what a generator throws.
     */
    boolean recall(long id) {
        if (making || !Ids.isGenerated(id)) {
            return false;
        }
        List<Sowing> all = sowings;
        all.forEach(sowing -> sowing.ids.centreOn(sowing.centre()));
        // A square where no source has been comes last, since another may have the id by chance.
        List<BooleanSupplier> unvisited = new ArrayList<>();
        boolean searching = true;
        for (int round = 0; searching; round++) {
            searching = false;
            for (Sowing sowing : all) {
                List<CellKey> squares = sowing.ids.squaresBefore(id, round);
                searching |= squares != null;
                for (CellKey key : Objects.requireNonNullElse(squares, List.<CellKey>of())) {
                    if (!sowing.ids.isVisited(key)) {
                        unvisited.add(() -> recall(sowing, key, id));
                    } else if (recall(sowing, key, id)) {
                        return true;
                    }
                }
            }
        }
        return unvisited.stream().anyMatch(BooleanSupplier::getAsBoolean);
    }

    private boolean recall(Sowing sowing, CellKey key, long id) {
        if (sowing.layer.sowing != sowing || !sowing.covers(key)) {
            return false;
        }
        manifest.find(sowing.layer, key);
        if (sowing.hasMade(key)) {
            return true;
        }
        sowing.stale = true;
        return id < sowing.ids.first(key) + make(sowing, key, Store.MEMORY);
    }

    long pending() {
        long pending = 0;
        for (int i = 0; i < sowings.size(); i++) {
            pending += sowings.get(i).due.size();
        }
        return pending;
    }

    long failed() {
        return sowings.isEmpty()
                ? 0
                : sowings.stream().mapToLong(sowing -> sowing.failed.size()).sum();
    }

    boolean isBusy() {
        return manifest.agenda.isLoading()
                && sowings.stream().anyMatch(sowing -> sowing.stale || !sowing.due.isEmpty());
    }

    /** Returns how many cells it made. It stops at a budget's worth of entities, or at half of a step's time. */
    int follow(boolean reaimed, Budget budget) {
        int made = 0;
        long entities = 0;
        List<Sowing> all = sowings;
        for (int i = 0; i < all.size(); i++) {
            Sowing sowing = all.get(i);
            fallowing.followGround(sowing);
            if (reaimed || sowing.stale || isRetryDue(sowing)) {
                plan(sowing);
            }
            int before = made;
            while (!sowing.due.isEmpty()
                    && manifest.agenda.isLoading()
                    && (made == before || (entities < streamer.configuration.budget() && !budget.isHalfGone()))) {
                entities += 1 + attempt(sowing, sowing.due.remove(), budget);
                made++;
            }
        }
        return made;
    }

    /** After a step's work. */
    void forgetIdle() {
        for (int i = 0; i < sowings.size(); i++) {
            Sowing sowing = sowings.get(i);
            if (!sowing.leftBehind.isEmpty()) {
                sowing.leftBehind.removeIf(cell -> fallowing.forgetIfIdle(sowing, cell));
            }
        }
    }

    private boolean isRetryDue(Sowing sowing) {
        return !sowing.failed.isEmpty()
                && sowing.due.isEmpty()
                && sowing.failed.keySet().stream().anyMatch(key -> !isWaiting(sowing, key));
    }

    private boolean isWaiting(Sowing sowing, CellKey key) {
        Backoff retry = sowing.failed.get(key);
        return retry != null && streamer.time.getAsDouble() < retry.dueAt();
    }

    private void plan(Sowing sowing) {
        Layer layer = sowing.layer;
        Outlook outlook = manifest.trail.latest();
        Demand demand = outlook.demand(layer.name);
        Set<CellKey> missing = new HashSet<>();
        for (Claim claim : demand.claims()) {
            sowing.around(claim.reach().x(), claim.reach().z(), claim.reach().extent(layer.derivation != null), key -> {
                if (!sowing.hasMade(key) && isWanted(demand, layer, key, false)) {
                    missing.add(key);
                }
            });
        }
        Set<CellKey> nearBodies = layer.probes.current(streamer.time.getAsDouble());
        nearBodies.stream().filter(key -> !sowing.hasMade(key)).forEach(missing::add);
        // Levels of proxies are merged from all of the area, which a world file would have already.
        boolean feedsLevels = layer.hasLevels() && sowing.hasArea();
        if (feedsLevels && !sowing.keepsAll && layer.pages == null) {
            sowing.around(0, 0, Double.POSITIVE_INFINITY, missing::add);
            missing.removeIf(sowing::hasMade);
            sowing.keepsAll = missing.isEmpty();
        }
        sowing.failed.keySet().retainAll(missing);
        // A world file may have the cell, in a page that is on its way.
        sowing.stale = missing.removeIf(key -> layer.pages != null && !layer.pages.knows(key))
                && requireNonNull(layer.pages).feed.isBusy();
        sowing.due.clear();
        missing.stream()
                .filter(key -> !isWaiting(sowing, key))
                .map(key -> new Due(key, outlook.distanceTo(layer.spot(key))))
                .sorted(Comparator.comparingDouble(Due::distance).thenComparing(Due::key))
                .forEach(due -> sowing.due.add(due.key()));
        sowing.leftBehind.clear();
        sowing.pristine.removeIf(cell -> !cell.pristine);
        if (!sowing.keepsAll && !feedsLevels) {
            Predicate<Cell> isLeft = cell -> !isWanted(demand, layer, cell.key, true) && !nearBodies.contains(cell.key);
            fallowing.forgetPacked(sowing, isLeft);
            sowing.pristine.stream().filter(isLeft).forEach(sowing.leftBehind::add);
        }
    }

    private static boolean isWanted(Demand demand, Layer layer, CellKey key, boolean wasWanted) {
        Place square = layer.spot(key);
        return demand.aim(square, wasWanted ? Aim.ACTIVE : Aim.RELEASED) != Aim.RELEASED
                || (layer.derivation != null && demand.holdsProxy(square, wasWanted));
    }

    private long attempt(Sowing sowing, CellKey key, Budget budget) {
        long[] entities = {-1};
        String generator = "the generator of layer " + Values.describe(sowing.layer.name);
        if (budget.canGrow()) {
            streamer.callbacks.run(generator, () -> entities[0] = make(sowing, key, Store.MEMORY));
        } else {
            sowing.lastError = MemoryShortage.CAUSE;
            if (sowing.failed.isEmpty()) {
                Log.warn(generator + " waits until there is room: " + MemoryShortage.CAUSE);
            }
        }
        if (entities[0] >= 0) {
            sowing.failed.remove(key);
            return entities[0];
        }
        if (!sowing.failed.containsKey(key)) {
            streamer.events.queue(CellEvent.Kind.FAILED, new Cell(sowing.layer, key), "its generator failed");
        }
        sowing.failed.put(key, Backoff.after(sowing.failed.get(key), streamer.time.getAsDouble()));
        return 0;
    }

    /** Returns how many entities it made. */
    private long make(Sowing sowing, CellKey key, Store store) {
        Layer layer = sowing.layer;
        CellGrid grid = layer.grid;
        if (sowing.hasMade(key)) {
            return 0;
        }
        List<EntityRecord> records = new ArrayList<>();
        making = true;
        try {
            streamer.callbacks.enclose(() -> records.addAll(sowing.make(key)));
            streamer.intake.check(records, layer.name);
        } catch (RuntimeException | OutOfMemoryError e) {
            sowing.lastError = Objects.requireNonNullElse(e.getMessage(), e.toString())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw e;
        } finally {
            making = false;
        }
        records.removeIf(record -> !sowing.keeps(record.transform()));
        long first = sowing.ids.first(key);
        long count = records.stream().mapToLong(EntityRecord::size).sum();
        sowing.ids.noteMade(key, count);
        // A save that lists no loose entities leaves standing one that the game took out of this cell.
        LongStream.range(first, first + count)
                .mapToObj(parts.world()::get)
                .filter(Objects::nonNull)
                .toList()
                .forEach(stray -> streamer.removal.teardown.remove(stray, StopReason.RELEASED, Riders::isOwn));
        if (layer.sowing == sowing && layer.grid == grid && !sowing.hasMade(key)) {
            Cell cell = manifest.cell(layer, key);
            try {
                file(sowing, cell, records, store);
            } finally {
                manifest.review(cell);
            }
        }
        return count;
    }

    private void file(Sowing sowing, Cell cell, List<EntityRecord> records, Store store) {
        boolean untouched = !cell.isChanged() && cell.tally.groups == 0 && cell.base == null;
        List<LogEntry> entries = new ArrayList<>(records.size());
        long next = sowing.ids.first(cell.key);
        long bytes = 0;
        for (EntityRecord record : records) {
            LogEntry entry = parts.ledger()
                    .prepare(cell, LongStream.range(next, next + record.size()).toArray(), record);
            entries.add(entry);
            next += record.size();
            bytes += entry.size() + (long) BYTES_TO_FILE_AN_ENTITY * record.size();
        }
        // A buffer that grows needs its old self beside it. A cell that was made in part would stay so.
        Headroom.checkToGrow(3 * bytes);
        cell.generated = true;
        for (LogEntry entry : entries) {
            Arrays.stream(entry.ids()).forEach(parts.world().absences::revived);
            parts.ledger().addStored(cell, store, entry);
        }
        groupsMade += records.size();
        cell.pristine = untouched;
        if (untouched) {
            sowing.pristine.add(cell);
        }
    }
}
