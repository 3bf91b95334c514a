package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.WorkQueues;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.QueueCursor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The budgeted part of a step: takes cells from the queues, and has each do its task. */
public final class CellWork implements Phase<Step> {
    private final WorkQueues queues;
    private final Releaser releaser;
    private final ProxyLoader proxyLoader;
    private final Pyramids pyramids;
    private final Supplier<Dependencies> needs;
    private final QueueCursor loads;
    private final QueueCursor farField;
    private final QueueCursor releases;
    private boolean releasesFirst;
    private boolean cutShort;

    public CellWork(
            WorkQueues queues,
            CellWorker loader,
            Releaser releaser,
            ProxyLoader proxyLoader,
            Pyramids pyramids,
            Activator activator,
            Supplier<Dependencies> needs) {
        this.needs = needs;
        this.queues = queues;
        this.releaser = releaser;
        this.proxyLoader = proxyLoader;
        this.pyramids = pyramids;
        this.loads = new QueueCursor(queues.loads, cell -> cell.task() == CellTask.LOAD ? loader : activator);
        this.farField = new QueueCursor(queues.farField, cell -> proxyLoader);
        this.releases =
                new QueueCursor(queues.releases, cell -> cell.task() == CellTask.RELEASE ? releaser : activator);
    }

    @Override
    public void run(Step step) {
        Budget budget = step.budget;
        queues.rewind();
        doUnbudgeted(budget, true);
        proxyLoader.showRepaired(budget);
        queues.rewind();
        cutShort = work(budget);
        if (pyramids.hasWork()) {
            // A proxy that has just been replaced by another level goes in the same step.
            pyramids.select(false);
            queues.rewind();
            doUnbudgeted(budget, true);
        }
    }

    @Override
    public boolean hasWork() {
        return queues.hasWork();
    }

    @Override
    public long pending() {
        return queues.pending();
    }

    /** The nearest cell that is still to load, if the budget ended the last step; otherwise null. */
    public @Nullable Cell leftWaiting() {
        return cutShort ? queues.loads.at(0) : null;
    }

    public boolean loadsRanOutOfRoom() {
        return loads.ranOutOfRoom();
    }

    /**
     * Loads and releases take turns, by which has spent less, so that neither starves the other. Returns whether the budget ended
     * the loads.
     */
    private boolean work(Budget budget) {
        loads.begin();
        farField.begin();
        releases.begin();
        if (releases.hasWork()) {
            releasesFirst = !releasesFirst;
        }
        long releasesAhead = 0;
        boolean loading = true;
        boolean releasing = true;
        while ((loading || releasing) && budget.isOpen()) {
            Headroom.check(0);
            long before = budget.spent();
            if (releasing && (!loading || releasesAhead < 0 || (releasesAhead == 0 && releasesFirst))) {
                releasing = releases.advance(budget);
                releasesAhead += budget.spent() - before;
            } else {
                loading = needs.get().advance(budget)
                        || loads.advance(budget)
                        || (!loads.ranOutOfRoom() && farField.advance(budget));
                releasesAhead -= budget.spent() - before;
            }
            doUnbudgeted(budget, false);
        }
        return loading || loads.ranOutOfRoom();
    }

    /** Whatever was done last may have changed what is needed, and so which groups stay. */
    private @Nullable Cell nextUnbudgeted() {
        needs.get().catchUp();
        return queues.unbudgeted.at(0);
    }

    private void doUnbudgeted(Budget budget, boolean atLeastOne) {
        boolean owed = atLeastOne;
        for (Cell cell = nextUnbudgeted(); cell != null && (owed || !budget.isOverdue()); cell = nextUnbudgeted()) {
            owed = false;
            if (cell.task() == CellTask.SORT_GROUPS) {
                releaser.sortGroups(cell);
            } else {
                proxyLoader.hide(cell);
            }
        }
    }
}
