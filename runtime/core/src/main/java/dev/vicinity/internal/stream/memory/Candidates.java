package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The cells that compete for room, followed through their reviews while there is a limit. */
final class Candidates implements CellListener {
    /** In order of rank, but for those that have come since the last plan. */
    final List<Candidate> all = new ArrayList<>();

    /** Whether any has changed since the last plan. */
    boolean stale;

    private final Manifest manifest;
    private final DoubleSupplier time;
    private final Map<Cell, Candidate> byCell = new HashMap<>();
    private boolean followed;
    private int cutCount;

    Candidates(Manifest manifest, DoubleSupplier time) {
        this.manifest = manifest;
        this.time = time;
    }

    boolean areFollowed() {
        return followed;
    }

    void follow() {
        followed = true;
        manifest.listen(this);
        for (Layer layer : manifest.layers) {
            layer.grid().unpacked().stream()
                    .filter(Candidates::competes)
                    .sorted(Comparator.comparing(Cell::key))
                    .forEach(this::reviewed);
        }
    }

    /** Lets every cell return. */
    void stopFollowing() {
        followed = false;
        manifest.stopListening(this);
        all.stream().filter(candidate -> !candidate.cell.isGone()).forEach(this::admit);
        all.clear();
        byCell.clear();
        cutCount = 0;
        manifest.setAimsStale(true);
    }

    @Nullable
    Candidate of(Cell cell) {
        return byCell.get(cell);
    }

    int cutCount() {
        return cutCount;
    }

    /** Forgets the cells that have gone, and those that were cut and that the rule no longer asks for. */
    void dropIdle(boolean ruleChanged) {
        all.removeIf(candidate -> dropIfIdle(candidate, ruleChanged));
    }

    @Override
    public void reviewed(Cell cell) {
        if (byCell.containsKey(cell)) {
            stale = true;
        } else if (competes(cell)) {
            Candidate candidate = new Candidate(cell);
            byCell.put(cell, candidate);
            all.add(candidate);
            stale = true;
        }
    }

    @Override
    public void resetting(Layer layer) {
        stale = true;
    }

    private boolean dropIfIdle(Candidate candidate, boolean ruleChanged) {
        Cell cell = candidate.cell;
        if (candidate.cut && (cell.isGone() || cell.groups() == 0 || (ruleChanged && askedOf(cell) == Aim.RELEASED))) {
            candidate.cut = false;
            cutCount--;
            if (cell.isGone() || cell.groups() == 0) {
                // The rule gives an empty cell its aim again, and finds a packed one.
                manifest.setAimsStale(true);
            }
        }
        boolean idle = cell.isGone() || !(candidate.cut || competes(cell));
        if (idle) {
            byCell.remove(cell);
        } else if (candidate.cut && !candidate.stands()) {
            if (candidate.leavingSince == 0 && candidate.writes != cell.stored().writes()) {
                candidate.art = List.of();
                candidate.neededArt = List.of();
                candidate.neededBytes = 0;
            }
            candidate.writes = cell.stored().writes();
        }
        return idle;
    }

    /** Returns whether the cell was cut until now. */
    boolean admit(Candidate candidate) {
        if (!candidate.cut) {
            return false;
        }
        candidate.cut = false;
        cutCount--;
        candidate.returns.noteReturn(time.getAsDouble());
        candidate.cell.setAim(askedOf(candidate.cell));
        return true;
    }

    /** Returns whether the cell was wanted until now. While unloading is paused, a whole cell is left as it is. */
    boolean cut(Candidate candidate) {
        Cell cell = candidate.cell;
        if (!cell.isWanted() || (!manifest.queues.isUnloading() && cell.isWhole())) {
            return false;
        }
        if (!candidate.cut) {
            candidate.cut = true;
            cutCount++;
            candidate.gaveWay = candidate.stands();
            candidate.writes = cell.stored().writes();
            if (candidate.gaveWay) {
                candidate.returns.noteGivingWay(time.getAsDouble());
            }
        }
        cell.setAim(Aim.RELEASED);
        return true;
    }

    /** A cut cell counts as wanted before, so that it returns anywhere within the unload radius. */
    private Aim askedOf(Cell cell) {
        return manifest.outlooks.latest().demand(cell.layer().name).aim(cell, Aim.LOADED);
    }

    private static boolean competes(Cell cell) {
        return cell.groups() > 0 && (cell.isWanted() || cell.standing().count() > 0);
    }
}
