package dev.vicinity.internal.stream.procgen;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.generate.Travels;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One layer's generator: which squares it covers, and what it makes of each. */
public final class LayerGenerator implements Layer.Generator {
    /** A wider radius, or a larger area, would take too long to go over. */
    static final int MOST_CELLS_AWAY = 512;

    static final long MOST_CELLS_OF_AN_AREA = 1L << 22;

    public final Layer layer;
    final BodyProbes probes = new BodyProbes();
    public final GeneratorCheck checks = new GeneratorCheck(this);

    /** The squares that are wanted and not yet made, nearest first. */
    final Deque<CellKey> due = new ArrayDeque<>();

    public final Map<CellKey, Backoff> failed = new HashMap<>();

    /** The cells that are unchanged since they were generated, and those among them that no source is near any more. */
    final Set<Cell> pristine = new LinkedHashSet<>();

    final Set<Cell> leftBehind = new LinkedHashSet<>();

    /** Whether the squares that are wanted must be worked out again. */
    boolean stale = true;

    /** Whether the whole area has been generated and is to stay, for the sake of its proxies. */
    boolean keepsAll;

    /** The first line of the error that the generator last threw. */
    String lastError = "";

    /** The ground on which the cells were generated. */
    Relief relief = Relief.NONE;

    GeneratedIds ids;

    final Sieve sieve;

    private final Map<CellKey, Integer> held = new HashMap<>();
    private final TakenIds taken;
    private final Generator function;
    private final long seed;
    private SaveNotes.Seed savedSeed;
    private final double @Nullable [] area;

    LayerGenerator(Layer layer, Generator generator, Sieve sieve, GeneratorOptions options, TakenIds taken) {
        this.sieve = sieve;
        this.layer = layer;
        this.taken = taken;
        this.function = generator;
        this.area = options.area();
        this.seed = GeneratedIds.seedOf(layer.name, options.seed());
        this.ids = ids(layer.name, options.seed(), 0);
        this.savedSeed = new SaveNotes.Seed(options.seed(), 0, Travels.NONE);
    }

    public static @Nullable LayerGenerator of(Layer layer) {
        return (LayerGenerator) layer.generator();
    }

    static GeneratedIds ids(String layer, long seed, int number) {
        return new GeneratedIds(GeneratedIds.mix(GeneratedIds.seedOf(layer, seed), number));
    }

    SaveNotes.Seed seed() {
        return savedSeed;
    }

    SaveNotes.Seed seedToSave() {
        return new SaveNotes.Seed(savedSeed.value(), savedSeed.number(), ids.travels());
    }

    /** It must have no cell. */
    void use(int number, GeneratedIds ofThatNumber) {
        ids = ofThatNumber;
        savedSeed = new SaveNotes.Seed(savedSeed.value(), number, Travels.NONE);
    }

    @Override
    public boolean hasArea() {
        return area != null;
    }

    public CellEvent.@Nullable Square area() {
        return area == null ? null : new CellEvent.Square(area[0], area[1], area[2], area[3]);
    }

    @Override
    public void check(LayerRule rule) {
        if (rule.cut().height() > 0) {
            throw new InputException("a generator fills columns, so its layer cannot have a cellHeight");
        }
        if (rule.persistent() && area == null) {
            throw new InputException("all of a persistent layer stands, so its generator needs an area");
        }
    }

    @Override
    public void check(@Nullable Derivation derivation) {
        if (derivation != null && derivation.options().levels() > 1) {
            if (area == null) {
                throw new InputException(
                        "levels of proxies are merged from every cell under them, so the generator of the layer "
                                + Values.describe(layer.name) + " needs an area");
            }
            around(0, 0, Double.POSITIVE_INFINITY, key -> {});
        }
    }

    /** Visits the squares within a radius that the generator covers. */
    public void around(double x, double z, double radius, Consumer<CellKey> visitor) {
        Lattice lattice = layer.lattice();
        double size = lattice.size();
        double reach =
                radius == Double.POSITIVE_INFINITY ? radius : Math.min(radius, MOST_CELLS_AWAY * size) + size / 64;
        CellKey min = lattice.unwrappedSquare(x - reach, z - reach);
        CellKey max = lattice.unwrappedSquare(x + reach, z + reach);
        if (area != null) {
            min = new CellKey(Math.max(min.x(), lattice.column(area[0])), Math.max(min.z(), lattice.row(area[1])));
            max = new CellKey(
                    Math.min(max.x(), (int) (Math.ceil(lattice.squaresToX(area[2])) - 1)),
                    Math.min(max.z(), (int) (Math.ceil(lattice.squaresToZ(area[3])) - 1)));
        }
        if ((max.x() - (double) min.x() + 1) * (max.z() - (double) min.z() + 1) > MOST_CELLS_OF_AN_AREA
                && max.x() >= min.x()) {
            throw new InputException("the area of the layer " + Values.describe(layer.name) + " has over "
                    + MOST_CELLS_OF_AN_AREA + " cells, too many to make at once");
        }
        for (long i = min.x(); i <= max.x(); i++) {
            for (long j = min.z(); j <= max.z(); j++) {
                CellKey key = new CellKey((int) i, (int) j);
                if (lattice.has(key)) {
                    visitor.accept(key);
                }
            }
        }
    }

    public boolean hasMade(CellKey key) {
        Cell cell = layer.grid().peek(key);
        return cell != null && cell.stored().isGenerated();
    }

    /** Runs the game's code. */
    List<EntityRecord> make(CellKey key) {
        return checks.note(key, run(key));
    }

    @Override
    public void noteTaken(LiveEntity top) {
        taken.note(top);
    }

    private List<EntityRecord> run(CellKey key) {
        Lattice lattice = layer.lattice();
        SplittableRandom random = new SplittableRandom(GeneratedIds.mix(seed, key.packed()));
        Generator.Plot plot = new Generator.Plot(
                key.toString(), lattice.edgeX(key.x()), lattice.edgeZ(key.z()), lattice.size(), random::nextDouble);
        return function.generate(plot);
    }

    boolean keeps(Transform root) {
        return area == null || (root.x() >= area[0] && root.z() >= area[1] && root.x() < area[2] && root.z() < area[3]);
    }

    /** The square in the middle of the area, or at the grid's origin if there is no area. */
    CellKey centre() {
        return area == null
                ? new CellKey(0, 0)
                : layer.lattice().unwrappedSquare((area[0] + area[2]) / 2, (area[1] + area[3]) / 2);
    }

    public boolean covers(CellKey key) {

        List<CellKey> covered = new ArrayList<>();
        around(layer.lattice().middleX(key), layer.lattice().middleZ(key), 0, covered::add);
        return !covered.isEmpty();
    }

    @Override
    public boolean isDue(CellKey key) {
        return due.contains(key);
    }

    @Override
    public void packed(Cell cell) {
        pristine.remove(cell);
        leftBehind.remove(cell);
    }

    @Override
    public void unpacked(Cell cell) {
        pristine.add(cell);
    }

    @Override
    public void forgetCells() {
        due.clear();
        failed.clear();
        pristine.clear();
        leftBehind.clear();
        keepsAll = false;
        stale = true;
    }

    public String lastError() {
        return lastError;
    }

    /** Counts one more, or one fewer, reader that needs a square to be made and to stay so. */
    public void hold(CellKey key, int change) {
        Integer holders = held.merge(key, change, (before, more) -> before + more == 0 ? null : before + more);
        stale |= holders == null || !hasMade(key);
    }

    @Override
    public Set<CellKey> held() {
        return held.keySet();
    }

    /** A cell that it had made is to be made again. */
    public void noteUnmade() {
        stale = true;
    }

    public long seedValue() {
        return savedSeed.value();
    }

    /** Whether its cells were made on that ground. */
    public boolean isOn(Relief ground) {
        return relief == ground;
    }

    /** Has a square made that a body is near. */
    public void probe(CellKey key, double now) {
        stale |= probes.ask(key, now);
    }

    public Generator function() {
        return function;
    }

    public Sieve sieve() {
        return sieve;
    }

    /** The cells that are as they were made, but for those that are packed. Not a copy. */
    public Set<Cell> pristine() {
        return pristine;
    }
}
