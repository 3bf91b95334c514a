package dev.vicinity.internal.stream.move;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;

/** Activates or deactivates standing groups. */
public final class Activator implements CellWorker {
    private final World world;
    private final Ledger ledger;
    private final ProxyLoader proxyLoader;
    private final Releaser releaser;
    private final ArrivalListener arrivals;

    public Activator(World world, Ledger ledger, ProxyLoader proxyLoader, Releaser releaser, ArrivalListener arrivals) {
        this.world = world;
        this.ledger = ledger;
        this.proxyLoader = proxyLoader;
        this.releaser = releaser;
        this.arrivals = arrivals;
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.task() == CellTask.ACTIVATE ? cell.entities() : releaser.prefetch(cell);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        boolean activating = cell.task() == CellTask.ACTIVATE;
        Group group = cell.standing().nextThatIs(!activating);
        if (group != null && !activating && releaser.divert(group)) {
            return Outcome.ADVANCED;
        }
        RowLedger.Range rows = group == null ? RowLedger.next(cell, !activating) : null;
        int least =
                group != null ? group.entities() : requireNonNull(rows).head(1).entities();
        if (!activating && cell.lacksProxy()) {
            return releaser.showProxyBefore(cell, least, budget);
        }
        if (!budget.fits(least)) {
            return Outcome.NO_ROOM;
        }

        if (group != null) {
            budget.spend(group.entities());
            ledger.setActive(group, activating);
            arrivals.arrived(group);
        } else {
            setActive(cell, requireNonNull(rows).head(budget.roomForRows()), activating, budget);
        }
        if (cell.task() == CellTask.HIDE_PROXY) {
            proxyLoader.hide(cell);
        }
        world.hooks.catchUp();
        return Outcome.ADVANCED;
    }

    /** Activates a group that is needed, whatever its cell's aim. Returns false if the budget is too small. */
    public boolean activateAlone(Group group, Budget budget) {
        if (!budget.fits(group.entities())) {
            return false;
        }
        budget.spend(group.entities());
        ledger.setActive(group, true);
        arrivals.arrived(group);
        if (group.cell().task() == CellTask.HIDE_PROXY) {
            proxyLoader.hide(group.cell());
        }
        world.hooks.catchUp();
        return true;
    }

    private void setActive(Cell cell, RowLedger.Range rows, boolean active, Budget budget) {
        budget.spend(rows.entities());
        ledger.rows.setActive(cell, rows, active);
        if (active) {
            arrivals.arrived(cell, rows);
        }
    }
}
