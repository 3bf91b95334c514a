package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.function.Consumer;

/** Activates or deactivates standing groups. */
public final class Activator implements CellWorker {
    private final World world;
    private final Ledger ledger;
    private final ProxyLoader proxyLoader;
    private final Releaser releaser;
    private final Consumer<Group> onShown;

    public Activator(World world, Ledger ledger, ProxyLoader proxyLoader, Releaser releaser, Consumer<Group> onShown) {
        this.world = world;
        this.ledger = ledger;
        this.proxyLoader = proxyLoader;
        this.releaser = releaser;
        this.onShown = onShown;
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.task() == CellTask.ACTIVATE ? cell.entities() : releaser.prefetch(cell);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {

        boolean activating = cell.task() == CellTask.ACTIVATE;
        Group group = cell.standing().nextThatIs(!activating);
        if (!activating && releaser.divert(group)) {

            return Outcome.ADVANCED;
        }
        if (!activating && cell.lacksProxy()) {
            return releaser.showProxyBefore(group, budget);
        }
        if (!budget.fits(group.entities())) {
            return Outcome.NO_ROOM;
        }
        budget.spend(group.entities());
        ledger.setActive(group, activating);
        onShown.accept(group);

        if (cell.task() == CellTask.HIDE_PROXY) {
            proxyLoader.hide(cell);
        }
        world.hooks.catchUp();
        return Outcome.ADVANCED;
    }
}
