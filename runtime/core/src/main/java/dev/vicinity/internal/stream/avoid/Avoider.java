package dev.vicinity.internal.stream.avoid;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.scatter.Scattering;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.procgen.GeneratedCellEvictor;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.internal.stream.procgen.Sieve;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sieve of one scatter that avoids layers. A change only puts its cells in doubt, and one is made again if it would differ. */
final class Avoider implements Sieve {
    /** A cell that is no longer wanted never takes its answer, so the oldest questions are dropped. */
    private static final int MOST_QUESTIONS = 1024;

    /** A square whose surroundings change faster than they can be read gets an outdated answer after so many tries. */
    private static final int MOST_RESTARTS = 4;

    private static final int MOST_SQUARES_LISTED = 4096;

    /** The fingerprints of the outlines that a cell was made among, and of the copies that it got. */
    private record Basis(long obstacles, long copies) {}

    private static final class Question {
        @Nullable
        List<AvoidedLayer.Search> searches;

        int restarts;
        boolean isOutdated;
    }

    private final class Answer implements Test {
        private final CellKey key;
        private final Obstacles obstacles;

        Answer(CellKey key, Obstacles obstacles) {
            this.key = key;
            this.obstacles = obstacles;
        }

        @Override
        public boolean test(EntityRecord copy) {
            return scatter.suits(copy)
                    && obstacles.leaveRoom(
                            copy.transform().x(),
                            copy.transform().z(),
                            () -> parts.outliner().radius(copy) + clearance);
        }

        @Override
        public void filed(List<EntityRecord> kept) {
            Cell cell = generator().layer.grid().get(key);
            if (cell != null) {
                bases.put(cell, new Basis(obstacles.fingerprint, fingerprint(kept)));
            }
        }
    }

    final String layer;
    private final List<String> avoided;
    private final Scattering scatter;
    private final double clearance;
    private final Avoidance avoidance;
    private final AvoidedLayer.Parts parts;
    private final GeneratedCellEvictor evictor;
    private final Object2ObjectLinkedOpenHashMap<CellKey, Question> asked = new Object2ObjectLinkedOpenHashMap<>();

    /** Weak, since a generated cell is forgotten without a word. */
    private final Map<Cell, Basis> bases = new WeakHashMap<>();

    private final Set<CellKey> doubted = new LinkedHashSet<>();
    private final Set<CellKey> answeredLate = new LinkedHashSet<>();
    private boolean doubtsPacked;
    private double reach = -1;

    Avoider(String layer, Scattering scatter, Scatter options, Avoidance avoidance, GeneratedCellEvictor evictor) {
        this.layer = layer;
        this.avoided = options.avoid().stream().distinct().toList();
        this.scatter = scatter;
        this.clearance = options.clearance();
        this.avoidance = avoidance;
        this.parts = avoidance.parts;
        this.evictor = evictor;
    }

    @Override
    public @Nullable Answer of(CellKey key, Budget budget) {
        Lattice lattice = generator().layer.lattice();
        Question question = asked.computeIfAbsent(key, unused -> new Question());
        if (budget.waits()) {
            question = new Question();
        }
        List<AvoidedLayer.Search> searches = question.searches;
        // A search that throws is begun afresh by the next try.
        asked.remove(key);
        if (searches == null) {
            Box area = Outlines.square(lattice, key, reach());
            searches = avoidance.layersNamed(avoided).stream()
                    .map(each -> each.search(area))
                    .toList();
            question.searches = searches;
        }
        boolean isReady = true;
        for (AvoidedLayer.Search search : searches) {
            isReady &= search.advance(budget);
        }
        if (!isReady) {
            if (asked.size() >= MOST_QUESTIONS) {
                asked.removeFirst();
            }
            asked.put(key, question);
            return null;
        }
        if (question.isOutdated) {
            answeredLate.add(key);
        }
        List<Outline> outlines = new ArrayList<>();
        searches.forEach(search -> outlines.addAll(search.result()));
        return new Answer(key, new Obstacles(outlines, Outlines.square(lattice, key, 0), reach()));
    }

    @Override
    public List<String> layers() {
        return avoided;
    }

    @Override
    public void catchUp() {
        avoidance.catchUp();
    }

    @Override
    public void settle() {
        avoidance.catchUp();
        recheck(Budget.unlimited());
    }

    @Override
    public void close() {
        doubted.clear();
        avoidance.remove(this);
    }

    /** The outlines in an area may have changed, or anywhere for null. Returns where that can change its copies. */
    @Nullable
    Box doubt(@Nullable Box changed) {
        LayerGenerator generator = generator();
        Lattice lattice = generator.layer.lattice();
        Box area = changed == null ? null : new Box().set(changed).widen(reach());
        Predicate<CellKey> isHit = key -> area == null || lattice.torus().meets(Outlines.square(lattice, key, 0), area);
        asked.forEach((key, question) -> {
            if (question.searches != null && isHit.test(key)) {
                question.isOutdated = area != null && ++question.restarts > MOST_RESTARTS;
                question.searches = question.isOutdated ? question.searches : null;
            }
        });
        if (area != null && Outlines.countSquares(lattice, area) <= MOST_SQUARES_LISTED) {
            lattice.squaresOver(area, 0).stream().filter(generator::hasMade).forEach(doubted::add);
        } else {
            generator.pristine().stream().map(Cell::key).filter(isHit).forEach(doubted::add);
            doubtsPacked |= generator.layer.grid().hasPackedPristine();
        }
        return area;
    }

    /** Puts the squares in doubt that have had an outdated answer, and tells where they are. */
    void doubtLateAnswers(Consumer<Box> squares) {
        for (CellKey key : answeredLate) {
            doubted.add(key);
            squares.accept(Outlines.square(generator().layer.lattice(), key, 0));
        }
        answeredLate.clear();
    }

    boolean hasDoubts() {
        return doubtsPacked
                || !answeredLate.isEmpty()
                || doubted.stream()
                        .anyMatch(key -> !isInASwap(generator().layer.grid().peek(key)));
    }

    /** Has the cells in doubt forgotten that would now be made differently. Returns how many it has decided. */
    int recheck(Budget budget) {
        LayerGenerator generator = LayerGenerator.of(parts.manifest().layer(layer));
        if (generator == null || generator.sieve() != this || (doubted.isEmpty() && !doubtsPacked)) {
            return 0;
        }
        if (doubtsPacked) {
            doubtsPacked = false;
            evictor.remakePacked(generator, cell -> true);
        }
        int decided = 0;
        int awaited = 0;
        for (CellKey key : List.copyOf(doubted)) {
            // A stop hook may have cleared the layer.
            if (generator.layer.generator() != generator
                    || awaited == MOST_AWAITED
                    || (decided + awaited > 0 && budget.isHalfGone())) {
                break;
            }
            Cell cell = generator.layer.grid().get(key);
            if (isInASwap(cell)) {
                continue;
            }
            if (cell == null || !cell.stored().isPristine() || decide(generator, cell, budget)) {
                doubted.remove(key);
                decided++;
            } else {
                awaited++;
            }
        }
        return decided;
    }

    /** Returns false while it waits for a worker. */
    private boolean decide(LayerGenerator generator, Cell cell, Budget budget) {
        Basis basis = bases.get(cell);
        try {
            if (basis != null) {
                Answer now = of(cell.key(), budget);
                if (now == null) {
                    return false;
                }
                if (now.obstacles.fingerprint == basis.obstacles
                        || fingerprint(parts.maker()
                                        .preview(generator, cell.key(), now)
                                        .values())
                                == basis.copies) {
                    bases.put(cell, new Basis(now.obstacles.fingerprint, basis.copies));
                    return true;
                }
            }
        } catch (RuntimeException | OutOfMemoryError reportedAsTheCellIsMadeAgain) {
            bases.remove(cell);
        }
        evictor.remake(generator, cell);
        return true;
    }

    private LayerGenerator generator() {
        return requireNonNull(LayerGenerator.of(parts.manifest().layer(layer)));
    }

    /** The most room that a copy needs round its root. It is worked out late, since it loads the models. */
    private double reach() {
        if (reach < 0) {
            reach = scatter.greatest(parts.outliner()::radius) + clearance;
        }
        return reach;
    }

    private static boolean isInASwap(@Nullable Cell cell) {
        return cell != null && (cell.isFrozen() || cell.isMasked());
    }

    private static long fingerprint(Collection<EntityRecord> copies) {
        return copies.stream()
                .map(EntityRecord::transform)
                .mapToLong(place ->
                        GeneratedIds.mix(Double.doubleToLongBits(place.x()), Double.doubleToLongBits(place.z())))
                .sum();
    }
}
