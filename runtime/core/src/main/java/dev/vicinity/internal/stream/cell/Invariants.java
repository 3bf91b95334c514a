package dev.vicinity.internal.stream.cell;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.RowLedger.Range;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Checks after a step what all of streaming relies on. It is a phase only while assertions are on. */
public final class Invariants implements Phase<Step> {
    /** A cell that showed content or a proxy, with the facts whose change would excuse its being bare later. */
    private record Shown(Cell cell, long groups, int writes, int version, boolean damaged) {}

    /** A world with n times this many cells and standing entities is checked every nth step. */
    private static final int MOST_FOR_EVERY_STEP = 1000;

    private final Manifest manifest;
    private final Ledger ledger;
    private final List<Shown> shown = new ArrayList<>();
    private long stepsToSkip;

    public Invariants(Manifest manifest, Ledger ledger) {
        this.manifest = manifest;
        this.ledger = ledger;
    }

    @Override
    public void run(Step step) {
        if (stepsToSkip > 0) {
            stepsToSkip--;
            shown.clear();
        } else {
            stepsToSkip = (checkInvariants() + ledger.standing.entities()) / MOST_FOR_EVERY_STEP;
        }
    }

    /** Throws an {@link AssertionError} that names the first broken invariant. Returns how many cells were checked. */
    private int checkInvariants() {
        List<Cell> cells = new ArrayList<>();
        for (Layer layer : manifest.withLevels()) {
            List<Cell> own = layer.grid.unpacked();
            checkTotals(layer, own);
            cells.addAll(own);
        }
        cells.forEach(Invariants::checkGroups);
        cells.forEach(this::checkTask);
        checkTotals(cells);
        shown.forEach(Invariants::checkIsNotBare);
        shown.clear();
        cells.forEach(this::noteIfShown);
        return cells.size();
    }

    private static void checkGroups(Cell cell) {
        Set<Group> groups = new HashSet<>(cell.standing().built());
        long asRows = (long) rangesOf(cell, true).size() + rangesOf(cell, false).size();
        check(groups.size() + asRows == cell.standing().count(), "a group is listed once", cell);
        check(cell.standing().count() <= cell.groups(), "no more groups stand than are filed", cell);
        for (Group group : groups) {
            check(group.cell == cell && group.exists(), "a standing group is in exactly one cell", cell);
            check(
                    group.members().count() + group.root.rowsBelow() == group.entities,
                    "a group counts its members",
                    cell);
        }
        long active = groups.stream().filter(Group::isActive).count()
                + rangesOf(cell, true).size();
        check(
                active == cell.standing().activeReleasable() + cell.standing().activeParked(),
                "a cell counts its active groups",
                cell);
    }

    private void checkTask(Cell cell) {
        check(!cell.isChanging() && !cell.isGone(), "a cell in the grid has been reviewed", cell);
        check(cell.task() == CellTask.nextFor(cell), "a cell's task is the next that it needs", cell);
        check(cell.task() == CellTask.NONE || manifest.queues.holds(cell), "a queue holds each cell that is due", cell);
        check(cell.isListedAsWanted() || !cell.isContentOrProxyWanted(), "the rule lists each wanted cell", cell);
        check(cell.hasFailed() == manifest.failed.contains(cell), "each failed cell is listed, to be retried", cell);
    }

    /** A layer's totals also hold the cells that are packed, or still in the world file. */
    private static void checkTotals(Layer layer, List<Cell> cells) {
        if (layer.pages == null && cells.size() == layer.grid.size()) {
            String of = " of the layer " + layer.name;
            recount(layer.groups(), sum(cells, Cell::groups), "groups" + of);
            recount(layer.entities(), sum(cells, Cell::entities), "entities" + of);
            recount(layer.bytes(), sum(cells, Cell::bytes), "bytes" + of);
            recount(layer.filledCells, count(cells, cell -> cell.groups() > 0), "cells" + of);
            recount(layer.standing.groups(), sum(cells, cell -> cell.standing().count()), "standing groups" + of);
            recount(layer.shownProxies.groups(), count(cells, Cell::showsProxy), "shown proxies" + of);
            recount(layer.proxyBytes, sum(cells, Cell::proxyBytes), "bytes of proxies" + of);
        }
    }

    private void checkTotals(List<Cell> cells) {
        List<Group> groups =
                cells.stream().flatMap(cell -> cell.standing().built().stream()).toList();
        List<Range> inactive =
                cells.stream().flatMap(cell -> rangesOf(cell, false).stream()).toList();
        List<Range> asRows = Stream.concat(
                        inactive.stream(), cells.stream().flatMap(cell -> rangesOf(cell, true).stream()))
                .toList();
        long rows = sum(asRows, Range::entities);
        recount(ledger.standing.groups(), (long) groups.size() + asRows.size(), "standing groups");
        recount(ledger.standing.entities(), sum(groups, Group::entities) + rows, "standing entities");
        recount(ledger.standing.bytes(), sum(groups, Group::bytes) + sum(asRows, Range::bytes), "standing bytes");
        recount(
                ledger.inactive(),
                sum(groups, group -> group.active ? 0 : group.entities) + sum(inactive, Range::entities),
                "inactive entities");
        recount(manifest.world.rows.count(), sum(groups, group -> group.root.rowsBelow()) + rows, "rows");
        recount(
                manifest.residentCells(),
                count(cells, cell -> cell.groups() > 0 && cell.state() == CellState.RESIDENT),
                "resident cells");
        recount(manifest.shownProxies.groups(), count(cells, Cell::showsProxy), "shown proxies");
        recount(manifest.queues.pending(), count(cells, cell -> cell.task() != CellTask.NONE), "cells with a task");
    }

    private void noteIfShown(Cell cell) {
        if (mustShow(cell) && shows(cell) && (cell.showsProxy() || cell.groups() > 0)) {
            ProxySlot proxy = cell.proxySlot();
            shown.add(new Shown(cell, cell.groups(), cell.stored().writes, proxy.version(), proxy.isDamaged()));
        }
    }

    private static void checkIsNotBare(Shown before) {
        Cell cell = before.cell;
        boolean isAsItWas = cell.groups() == before.groups
                && cell.stored().writes == before.writes
                && cell.proxySlot().version() == before.version
                && !(before.damaged || cell.proxySlot().isDamaged());

        if (mustShow(cell) && isAsItWas) {
            check(shows(cell), "a cell in far-field range that was shown still is", cell);
        }
    }

    private static boolean shows(Cell cell) {
        return cell.showsProxy() || (cell.isFullyActive() && (cell.groups() > 0 || cell.aim() == Aim.ACTIVE));
    }

    /** A swap hides a cell whatever the rule says. */
    private static boolean mustShow(Cell cell) {
        return cell.isProxyInReach() && !cell.isGone() && !cell.isMasked() && !cell.isFrozen() && !cell.hasFailed();
    }

    /** One for each group that stands wholly as rows. */
    private static List<Range> rangesOf(Cell cell, boolean active) {
        return cell.standing().rows().stream()
                .flatMap(rows -> rows.groups(active).stream().mapToObj(group -> new Range(rows, group, group + 1)))
                .toList();
    }

    private static <T> long sum(List<T> all, ToLongFunction<T> value) {
        return all.stream().mapToLong(value).sum();
    }

    private static long count(List<Cell> cells, Predicate<Cell> test) {
        return cells.stream().filter(test).count();
    }

    private static void recount(long total, long counted, String what) {
        if (total != counted) {
            throw new AssertionError("the total of " + what + " is " + total + ", but a recount gives " + counted);
        }
    }

    private static void check(boolean holds, String invariant, Cell cell) {
        if (!holds) {
            throw new AssertionError("broken in " + cell.describe() + ": " + invariant);
        }
    }
}
