package dev.vicinity.internal.stream.procgen;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.procgen.CellMaker.Made;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the cells of generated layers as the rule comes to want them, and forgets those that are left unchanged. */
public final class Generators implements Phase<Step> {

    private record Due(CellKey key, double distance) {}

    /** What has come of generating the cell of an id again. */
    public enum Remade {
        NO_CELL,
        DONE,
        /** The store is being asked about the cell's ids. It has answered by the end of any read that is begun now. */
        PUT_OFF
    }

    private final World world;
    private final Manifest manifest;

    private final CellMaker maker;
    private final Configuration configuration;

    private final GeneratorSeeds seeds;
    private final GeneratedCellEvictor evictor;
    private final Callbacks callbacks;
    private final DoubleSupplier time;

    /** Replaced, never changed, since a generator may add or clear another. */
    private List<LayerGenerator> generators = List.of();

    private int added;

    public Generators(
            World world,
            Manifest manifest,
            CellMaker maker,
            Configuration configuration,
            GeneratorSeeds seeds,
            GeneratedCellEvictor evictor,
            Callbacks callbacks,
            DoubleSupplier time) {
        this.world = world;
        this.manifest = manifest;

        this.maker = maker;
        this.configuration = configuration;

        this.seeds = seeds;
        this.evictor = evictor;
        this.callbacks = callbacks;
        this.time = time;
    }

    public void add(String name, Generator function, Sieve sieve, GeneratorOptions options) {
        Layer layer = manifest.layer(Manifest.layerName(name));
        if (layer.generator() != null) {
            throw new IllegalStateException("the layer " + Values.describe(name) + " has a generator: clear it first");
        }
        LayerGenerator generator = new LayerGenerator(layer, function, sieve, options, seeds.taken);
        generator.check(configuration.rule(name));
        generator.check(layer.derivation());
        if (configuration.rule(name).persistent()) {
            generator.around(0, 0, Double.POSITIVE_INFINITY, key -> {});
        }
        seeds.giveIds(generator);
        generator.relief = world.relief;
        layer.setGenerator(generator);
        added++;

        generators = Stream.concat(generators.stream(), Stream.of(generator)).toList();
    }

    /** Marks a cell as generated before, even if it is empty, so that no generator makes it again. */
    public void markMade(String key, String layer) {
        Lattice.Index square = manifest.lattice(layer).parse(key);
        Cell cell = manifest.cell(manifest.layer(layer, square.storey()), square.key());
        cell.markGenerated(cell.stored().isPristine());
        manifest.keepPace();
    }

    /** Removes the generator of one layer, or of all for null. */
    public void remove(@Nullable String name) {
        manifest.layers(name).forEach(layer -> layer.setGenerator(null));
        generators.stream()
                .filter(generator -> generator.layer.generator() != generator)
                .forEach(generator -> generator.sieve.close());
        generators = generators.stream()
                .filter(generator -> generator.layer.generator() == generator)
                .toList();
    }

    /** Generates the whole area of one layer, or of all for null. This throws what a generator throws. */
    public void makeAreas(@Nullable String name, boolean keep) {
        for (LayerGenerator generator : generators) {
            evictor.followGround(generator);
            generator.sieve.settle();
            if (generator.hasArea() && (name == null || name.equals(generator.layer.name))) {
                generator.around(0, 0, Double.POSITIVE_INFINITY, key -> {
                    manifest.find(generator.layer, key);
                    maker.make(generator, key, configuration.storeOr(null), Budget.unlimited(), Budget.unlimited());
                    manifest.keepPace();
                });
                generator.keepsAll |= keep;
                generator.stale = true;
            }
        }
    }

    /**
     * Generates again, until the next step, the cell that an id belongs to. This throws what a generator throws.
     */
    public Remade regenerate(long id, Budget budget) {
        if (maker.isMaking() || !Ids.isGenerated(id)) {
            return Remade.NO_CELL;
        }
        List<LayerGenerator> all = generators;
        CellKey carried = seeds.cellOfHandle(id);
        for (LayerGenerator generator : all) {
            generator.ids.centreOn(generator.centre());
            if (carried != null) {
                generator.ids.noteHandle(id, carried);
            }
        }
        // Squares where no source has been come last, since one of them may match the id by chance.
        List<Supplier<Remade>> unvisited = new ArrayList<>();
        boolean searching = true;
        for (int round = 0; searching; round++) {
            searching = false;
            for (LayerGenerator generator : all) {
                List<CellKey> squares = generator.ids.squaresBefore(id, round);
                searching |= squares != null;
                for (CellKey key : Objects.requireNonNullElse(squares, List.<CellKey>of())) {
                    if (!generator.ids.isVisited(key)) {
                        unvisited.add(() -> regenerate(generator, key, id, budget));
                        continue;
                    }
                    Remade remade = regenerate(generator, key, id, budget);
                    if (remade != Remade.NO_CELL) {
                        return remade;
                    }
                }
            }
        }
        return unvisited.stream()
                .map(Supplier::get)
                .filter(remade -> remade != Remade.NO_CELL)
                .findFirst()
                .orElse(Remade.NO_CELL);
    }

    /** How many generators have been added so far. */
    public int added() {
        return added;
    }

    public long groupsMade() {
        return maker.groupsMade();
    }

    @Override
    public long pending() {
        long pending = 0;
        for (int i = 0; i < generators.size(); i++) {
            pending += generators.get(i).due.size();
        }
        return pending;
    }

    @Override
    public long failed() {
        return generators.isEmpty()
                ? 0
                : generators.stream()
                        .mapToLong(generator -> generator.failed.size())
                        .sum();
    }

    @Override
    public boolean hasWork() {
        return manifest.queues.isLoading()
                && generators.stream().anyMatch(generator -> generator.stale || !generator.due.isEmpty());
    }

    /** Generates the wanted cells. It stops at a budget's worth of entities, or at half of the step's time. */
    @Override
    public void run(Step step) {
        int made = 0;
        long entities = 0;
        int waiting = 0;
        List<LayerGenerator> all = generators;
        for (int i = 0; i < all.size(); i++) {
            LayerGenerator generator = all.get(i);
            evictor.followGround(generator);
            if (step.aimsChanged() || generator.stale || isRetryDue(generator)) {
                plan(generator);
            }
            int before = made;
            if (generator.due.isEmpty()) {
                continue;
            }
            Deque<CellKey> putOff = new ArrayDeque<>();
            int unsifted = 0;
            while (!generator.due.isEmpty()
                    && unsifted < Sieve.MOST_AWAITED
                    && !TakenIds.areTooMany(waiting + putOff.size())
                    && manifest.queues.isLoading()
                    && (made == before || (entities < configuration.budget() && !step.budget.isHalfGone()))) {
                CellKey key = generator.due.remove();
                if (seeds.taken.isAsking(generator.ids.first(key), step.budget)) {
                    putOff.push(key);
                    continue;
                }
                Made result = attempt(generator, key, step.budget);
                if (result.putOff()) {
                    putOff.push(key);
                }
                unsifted += result.equals(Made.UNSIFTED) ? 1 : 0;
                entities += 1 + result.entities();
                made++;
            }
            putOff.forEach(generator.due::addFirst);
            waiting += putOff.size();
        }
        step.notePrepared(made);
    }

    /** Forgets the pristine cells that the sources have left. Runs after a step's work. */
    public void forgetIdle() {
        for (int i = 0; i < generators.size(); i++) {
            LayerGenerator generator = generators.get(i);
            if (!generator.leftBehind.isEmpty()) {
                generator.leftBehind.removeIf(cell -> evictor.forgetIfIdle(generator, cell));
            }
        }
    }

    private Remade regenerate(LayerGenerator generator, CellKey key, long id, Budget budget) {
        if (generator.layer.generator() != generator || !generator.covers(key)) {
            return Remade.NO_CELL;
        }
        manifest.find(generator.layer, key);
        if (generator.hasMade(key)) {
            return Remade.DONE;
        }
        generator.stale = true;
        generator.sieve.catchUp();
        Made made = maker.make(generator, key, Store.MEMORY, budget, Budget.unlimited());
        return id >= generator.ids.first(key) + made.entities()
                ? Remade.NO_CELL
                : made.putOff() ? Remade.PUT_OFF : Remade.DONE;
    }

    private boolean isRetryDue(LayerGenerator generator) {
        return !generator.failed.isEmpty()
                && generator.due.isEmpty()
                && generator.failed.keySet().stream().anyMatch(key -> !isWaiting(generator, key));
    }

    private boolean isWaiting(LayerGenerator generator, CellKey key) {
        Backoff retry = generator.failed.get(key);
        return retry != null && time.getAsDouble() < retry.dueAt();
    }

    private void plan(LayerGenerator generator) {
        Layer layer = generator.layer;
        Outlook outlook = manifest.outlooks.latest();
        Demand demand = outlook.demand(layer.name);
        Set<CellKey> missing = new HashSet<>();
        for (Claim claim : demand.claims()) {
            generator.around(
                    claim.reach().x(), claim.reach().z(), claim.reach().extent(layer.derivation() != null), key -> {
                        if (!generator.hasMade(key) && isWanted(demand, layer, key, false)) {
                            missing.add(key);
                        }
                    });
        }
        Set<CellKey> nearBodies = generator.probes.current(time.getAsDouble());
        Stream.concat(nearBodies.stream(), generator.held().stream())
                .filter(key -> !generator.hasMade(key))
                .forEach(missing::add);
        // Levels of proxies are merged from all of the area, which a world file would have already.
        boolean feedsLevels = layer.hasLevels() && generator.hasArea();
        if (feedsLevels && !generator.keepsAll && layer.pages() == null) {
            generator.around(0, 0, Double.POSITIVE_INFINITY, missing::add);
            missing.removeIf(generator::hasMade);
            generator.keepsAll = missing.isEmpty();
        }
        generator.failed.keySet().retainAll(missing);
        // A world file may have the cell, in a page that is on its way.
        generator.stale = missing.removeIf(
                        key -> layer.pages() != null && !layer.pages().knows(key))
                && requireNonNull(layer.pages()).isFetching();
        generator.due.clear();
        missing.stream()
                .filter(key -> !isWaiting(generator, key))
                .map(key -> new Due(key, outlook.distanceTo(layer.place(key))))
                .sorted(Comparator.comparingDouble(Due::distance).thenComparing(Due::key))
                .forEach(due -> generator.due.add(due.key()));
        generator.leftBehind.clear();
        generator.pristine.removeIf(cell -> !cell.stored().isPristine());
        if (!generator.keepsAll && !feedsLevels) {
            Predicate<Cell> isLeft = cell -> !isWanted(demand, layer, cell.key(), true)
                    && !nearBodies.contains(cell.key())
                    && !generator.held().contains(cell.key());
            evictor.forgetPacked(generator, isLeft);
            generator.pristine.stream().filter(isLeft).forEach(generator.leftBehind::add);
        }
    }

    private static boolean isWanted(Demand demand, Layer layer, CellKey key, boolean wasWanted) {
        Place square = layer.place(key);
        return demand.aim(square, wasWanted ? Aim.ACTIVE : Aim.RELEASED) != Aim.RELEASED
                || (layer.derivation() != null && demand.holdsProxy(square, wasWanted));
    }

    private Made attempt(LayerGenerator generator, CellKey key, Budget budget) {
        @Nullable Made[] made = {null};
        String where = "the generator of layer " + Values.describe(generator.layer.name);
        if (budget.canGrow()) {
            callbacks.run(where, () -> made[0] = maker.make(generator, key, Store.MEMORY, budget, budget));
        } else {
            generator.lastError = MemoryShortage.CAUSE;
            if (generator.failed.isEmpty()) {
                Log.warn(where + " waits until there is room: " + MemoryShortage.CAUSE);
            }
        }
        Made result = made[0];
        if (result != null) {
            if (!result.putOff()) {
                generator.failed.remove(key);
            }
            return result;
        }
        if (!generator.failed.containsKey(key)) {
            manifest.events.queueFailure(generator.layer, key, "its generator failed");
        }
        generator.failed.put(key, Backoff.after(generator.failed.get(key), time.getAsDouble()));
        return new Made(0, false);
    }
}
