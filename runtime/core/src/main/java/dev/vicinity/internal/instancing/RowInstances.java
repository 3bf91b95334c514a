package dev.vicinity.internal.instancing;

import static java.util.Objects.requireNonNull;

import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Placement;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws the models of some rows as instances. A row that has got an entity is drawn from here until the entity changes. */
public final class RowInstances {
    /** How the rows with one table of components are drawn. A tint of null is none. */
    public record Style(Look look, @Nullable ColorRGBA tint) {}

    /** Is told each row with its place, and the look that it is drawn with here. */
    public interface Observer {
        void placed(int row, Placement place, @Nullable Look look);
    }

    private record RunKey(Look look, boolean mirrored, CellKey square) {}

    /** The first run of a look is made for all its rows, and further ones, which are mostly overhang, for this many. */
    private static final int ROWS_OF_A_FURTHER_RUN = 4;

    private static final int MOST_RUNS_ASKED = 8;

    final Rows rows;
    private final RunTiles tiles;
    private final @Nullable Style[] styles;
    private final List<Run> runs = new ArrayList<>(4);

    /** Null if there are so few runs that each can be asked. */
    private final @Nullable Run @Nullable [] runOfRow;

    /** Off the frame thread. {@code styles} go by the columns' tables of components, and null draws nothing. */
    public RowInstances(Rows rows, @Nullable Style[] styles, RunTiles tiles, Lease lease, Observer observer) {
        this.rows = rows;
        this.styles = styles;
        this.tiles = tiles;
        @Nullable Run[] sorted = sortIntoRuns(observer);
        this.runOfRow = runs.size() > MOST_RUNS_ASKED ? sorted : null;
        runs.forEach(run -> run.endPreparation(lease));
    }

    /** Null for a row that is not drawn from here. */
    public @Nullable Look lookOf(int row) {
        Style style = styles[rows.columns.componentTable(row)];
        return style == null ? null : style.look;
    }

    /** The looks of the rows that stand. */
    public Stream<Look> looks() {
        return runs.stream().filter(run -> run.standingCount > 0).map(run -> run.look);
    }

    /** Sets whether the rows from {@code first} to before {@code end} stand, which keeps their art, and whether they are drawn. */
    public void set(int first, int end, boolean stand, boolean drawn) {
        if (runOfRow != null && end - first < runs.size()) {
            for (int row = first; row < end; row++) {
                Run run = runOfRow[row];
                if (run != null) {
                    int slot = run.slotFrom(row);
                    set(run, slot, slot + 1, stand, drawn);
                }
            }
        } else {
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                set(run, run.slotFrom(first), run.slotFrom(end), stand, drawn);
            }
        }
    }

    @Nullable
    ColorRGBA tintOf(int row) {
        return requireNonNull(styles[rows.columns.componentTable(row)]).tint;
    }

    private void set(Run run, int first, int end, boolean stand, boolean drawn) {
        if (first == end) {
            return;
        }
        boolean stood = run.standingCount > 0;
        if (stand && !stood) {
            tiles.drawing.use(run.look.art());
        }
        if (drawn && run.batch == null) {
            // The rows stand first, so that hiding them ends the use of their art if there is no memory for a batch.
            run.set(first, end, true, false);
            tiles.add(run);
        }
        int before = run.drawnCount;
        run.set(first, end, stand, drawn);
        RunBatch batch = run.batch;
        if (batch != null && run.drawnCount != before) {
            batch.count(run.drawnCount - before);
        }
        if (batch != null && run.drawnCount == 0) {
            tiles.remove(run, batch);
        }
        if (stood && run.standingCount == 0) {
            run.dropPreparedUnlessStanding();
            tiles.drawing.endUse(run.look.art());
        }
    }

    /** Returns the run of each row. */
    private @Nullable Run[] sortIntoRuns(Observer observer) {
        Columns columns = rows.columns;
        @Nullable Run[] sorted = new Run[columns.rows()];
        Lattice squares = tiles.grid().largest();
        int[] rowsOfTable = new int[styles.length];
        for (int row = 0; row < sorted.length; row++) {
            rowsOfTable[columns.componentTable(row)]++;
        }
        Object2IntOpenHashMap<Look> rowsOfLook = new Object2IntOpenHashMap<>(4);
        for (int table = 0; table < styles.length; table++) {
            Style style = styles[table];
            if (style != null) {
                rowsOfLook.addTo(style.look, rowsOfTable[table]);
            }
        }

        Map<RunKey, Run> open = new HashMap<>();
        @Nullable Run[] latestOfTable = new Run[styles.length];
        RowPlaces places = new RowPlaces(rows);
        for (int row = 0; row < sorted.length; row++) {
            int table = columns.componentTable(row);
            Style style = styles[table];
            Placement place = places.of(row);
            observer.placed(row, place, style == null ? null : style.look);
            if (style != null) {
                Run run = latestOfTable[table];
                if (run == null || !takes(run, place, squares)) {
                    run = runFor(style.look, place, squares, open, rowsOfLook);
                    latestOfTable[table] = run;
                }
                run.add(row, place, style.tint != null);
                sorted[row] = run;
            }
        }
        return sorted;
    }

    private Run runFor(
            Look look, Placement place, Lattice squares, Map<RunKey, Run> open, Object2IntMap<Look> rowsOfLook) {
        CellKey square =
                squares.unwrappedSquare(place.transform().x(), place.transform().z());
        RunKey key = new RunKey(look, place.isMirrored(), square);
        Run run = open.get(key);
        if (run == null || run.size() == Run.MOST_ROWS) {
            int expected = Math.max(rowsOfLook.removeInt(look), ROWS_OF_A_FURTHER_RUN);
            run = new Run(this, look, place, square, expected, tiles.drawnFrom());
            runs.add(run);
            open.put(key, run);
        }
        return run;
    }

    private static boolean takes(Run run, Placement place, Lattice squares) {
        double x = place.transform().x() - squares.edgeX(run.squareX);
        double z = place.transform().z() - squares.edgeZ(run.squareZ);
        return x >= 0
                && x < squares.size()
                && z >= 0
                && z < squares.size()
                && run.mirrored == place.isMirrored()
                && run.size() < Run.MOST_ROWS;
    }
}
