package dev.vicinity.internal.stream.avoid;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.scatter.Scattering;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.procgen.CellMaker;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.internal.stream.procgen.Sieve;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The outlines of one layer's content, or one storey's: stored, standing and generated. It serves until the layer is emptied, or
 * gets a world file or a generator.
 */
final class AvoidedLayer {
    /** What the parts of avoidance use of the kernel. */
    record Parts(Manifest manifest, Archive archive, CellMaker maker, Outliner outliner) {}

    /** A layer with more entities than this is not measured whole. */
    private static final long MOST_MEASURED_WHOLE = 50_000;

    /** After more writes than this it is quicker to begin afresh. */
    private static final int MOST_WRITES_LISTED = 2048;

    /** How many cells away what a game's own generator makes is looked for. */
    private static final int GENERATED_CELLS_SEARCHED = 2;

    private static final double SECONDS_BETWEEN_RETRIES = 5;

    /** A search for the outlines over one area, which may take several steps. */
    final class Search {
        private final Box area;
        private final Future<List<Outline>> read;
        private final List<Outline> found = new ArrayList<>();

        /** The squares that count as their generator makes them, and have yet to be looked at. */
        private final Set<CellKey> generated = new LinkedHashSet<>();

        private Search(Box area) {
            this.area = area;
            this.read = isSmall ? readWhole(area) : readNear(area);
            if (generator != null) {
                layer.lattice().squaresOver(area, generatedReach(generator)).stream()
                        .filter(key -> generator.covers(key) && isAsGenerated(key))
                        .forEach(generated::add);
            }
        }

        /** Works on, and returns whether it is at an end. */
        boolean advance(Budget budget) {
            int awaited = 0;
            for (Iterator<CellKey> each = generated.iterator(); each.hasNext() && awaited < Sieve.MOST_AWAITED; ) {
                CellKey key = each.next();
                boolean wasKnown = previews.get(key) != null;
                Outlines outlines = preview(requireNonNull(generator), key, budget);
                if (outlines == null) {
                    awaited++;
                    continue;
                }
                outlines.addOver(area, layer.lattice().torus(), found);
                each.remove();
                if (!wasKnown && budget.isHalfGone()) {
                    break;
                }
            }
            return generated.isEmpty() && budget.canTake(read);
        }

        List<Outline> result() {
            List<Outline> all = new ArrayList<>(found);
            all.addAll(Archive.await(read));
            live.amend(area, all);
            return all;
        }
    }

    final Layer layer;
    final LiveOutlines live;
    private final Parts parts;
    private final int shelf;
    private final @Nullable LayerPages pages;
    private final @Nullable LayerGenerator generator;
    private final boolean isSmall;
    private final StoredOutlines stored;
    private final RecentOutlines previews = new RecentOutlines();

    /** The cells that have been written since the worker was last told, and its answers as to what that has changed. */
    private final Set<Cell> written = new LinkedHashSet<>();

    private final Deque<Future<List<Box>>> answers = new ArrayDeque<>();
    private boolean lostTrack;
    private double retryAt;
    private double scatterReach = -1;

    AvoidedLayer(Layer layer, Parts parts) {
        this.layer = layer;
        this.parts = parts;
        this.shelf = layer.contentShelf();
        this.pages = LayerPages.of(layer);
        this.generator = LayerGenerator.of(layer);
        this.isSmall = isSmall(layer);
        this.stored = new StoredOutlines(shelf, layer.lattice(), parts.outliner);
        this.live = new LiveOutlines(layer, parts.outliner);
    }

    boolean isCurrent() {
        return !lostTrack
                && shelf == layer.contentShelf()
                && pages == layer.pages()
                && generator == layer.generator()
                && isSmall == isSmall(layer);
    }

    boolean hasNews() {
        return !written.isEmpty() || !answers.isEmpty() || live.hasNews();
    }

    Search search(Box area) {
        return new Search(area);
    }

    void written(Cell cell) {
        if (!lostTrack && written.add(cell) && written.size() > MOST_WRITES_LISTED) {
            written.removeIf(each -> each != cell && each.stored().isPristine());
            lostTrack = written.size() > MOST_WRITES_LISTED / 2;
        }
    }

    /** Tells of the areas whose outlines may have changed. Afterwards it may be {@linkplain #isCurrent current} no longer. */
    void catchUp(double now, Budget budget, Consumer<Box> changed) {
        Set<CellKey> cells = new LinkedHashSet<>();
        live.catchUp(now, changed, cells::add);
        // Generating a cell, and forgetting it, change nothing.
        written.stream().filter(cell -> !cell.stored().isPristine()).forEach(cell -> cells.add(cell.key()));
        written.clear();
        if (now >= retryAt && cells.addAll(stored.unread) && Double.isFinite(now)) {
            retryAt = now + SECONDS_BETWEEN_RETRIES;
        }
        if (!cells.isEmpty()) {
            answers.add(parts.archive.submit(shelves -> stored.written(cells, shelves)));
            if (generator != null) {
                cells.forEach(key -> changed.accept(Outlines.square(layer.lattice(), key, generatedReach(generator))));
            }
        }
        try {
            while (!answers.isEmpty() && budget.canTake(answers.element())) {
                Archive.await(answers.remove()).forEach(changed);
            }
        } catch (StoreException failsTheNextSearchToo) {
            lostTrack = true;
        }
    }

    /** Its generator may now make other roots in an area, or anywhere for null. Returns where their outlines can lie. */
    @Nullable
    Box regenerated(@Nullable Box area) {
        Lattice lattice = layer.lattice();
        previews.forgetIf(key -> area == null || lattice.torus().meets(Outlines.square(lattice, key, 0), area));
        return area == null ? null : new Box().set(area).widen(generatedReach(requireNonNull(generator)));
    }

    private static boolean isSmall(Layer layer) {
        return layer.generator() == null && layer.entities() <= MOST_MEASURED_WHOLE;
    }

    private Future<List<Outline>> readWhole(Box area) {
        Set<CellKey> logged = new LinkedHashSet<>();
        if (!stored.isMeasuredWhole()) {
            layer.grid().peekAll(cell -> logged.add(cell.key()));
        }
        return parts.archive.submit(shelves -> {
            if (!stored.isMeasuredWhole()) {
                stored.measureWhole(logged, pages, shelves);
            }
            return stored.over(area, shelves);
        });
    }

    private Future<List<Outline>> readNear(Box area) {
        Set<CellKey> cells = layer.lattice()
                .squaresOver(
                        area, StoredOutlines.CELLS_SEARCHED * layer.lattice().size());
        cells.removeIf(key -> {
            Cell cell = layer.grid().peek(key);
            return cell == null
                    ? pages == null || pages.knows(key)
                    : cell.groups() == 0 || cell.stored().isPristine();
        });
        return cells.isEmpty()
                ? CompletableFuture.completedFuture(List.of())
                : parts.archive.submit(shelves -> stored.over(area, cells, shelves));
    }

    /** Whether a square has, or will have, just what the generator makes of it now. */
    private boolean isAsGenerated(CellKey key) {
        if (pages != null) {
            pages.require(key);
        }
        Cell cell = layer.grid().peek(key);
        return cell == null || !cell.stored().isGenerated() || cell.stored().isPristine();
    }

    private double generatedReach(LayerGenerator of) {
        if (!(of.function() instanceof Scattering scatter)) {
            return GENERATED_CELLS_SEARCHED * layer.lattice().size();
        }
        if (scatterReach < 0) {
            scatterReach = scatter.greatest(parts.outliner::radius);
        }
        return scatterReach;
    }

    /** Null while the generator's own sieve waits. */
    private @Nullable Outlines preview(LayerGenerator of, CellKey key, Budget budget) {
        Outlines outlines = previews.get(key);
        Sieve.Test test = outlines == null ? of.sieve().of(key, budget) : null;
        if (test != null) {
            List<Outline> all = new ArrayList<>();
            parts.maker.preview(of, key, test).forEach((id, root) -> parts.outliner.add(id, root, all));
            outlines = Outlines.of(all);
            previews.put(key, outlines);
        }
        return outlines;
    }
}
