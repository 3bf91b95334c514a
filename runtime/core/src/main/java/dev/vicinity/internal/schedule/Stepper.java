package dev.vicinity.internal.schedule;

import dev.vicinity.internal.art.Headroom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The step: sources give aims, aims give work, work is done within the budget, and events follow. */
public final class Stepper {
    /** A flush gives up after this many steps in which callbacks changed the aims, or nothing moved. */
    private static final int MOST_RESTLESS_STEPS = 2000;

    /** And after moving this many groups more than a few times all that there were. */
    private static final long SPARE_ACTIONS = 500_000;

    private static final long ACTIONS_FOR_A_GROUP = 8;

    private final Parts parts;
    private final WorkQueues queues;
    private final Streamer streamer;
    private final Budget budget;
    private final QueueCursor loads;
    private final QueueCursor farField;
    private final QueueCursor releases;
    private final List<Runnable> beforeRule = new ArrayList<>();
    private boolean releasesFirst;

    /** How many cells the last step generated, and how many tiles it moved. */
    private int preparations;

    Stepper(Parts parts, Streamer streamer, LongSupplier nanoClock) {
        this.parts = parts;
        this.queues = parts.manifest().queues;
        this.streamer = streamer;
        this.budget = new Budget(nanoClock);
        this.loads = new QueueCursor(queues.loads, new Activator(parts, streamer, streamer.loader));
        this.farField = new QueueCursor(queues.farField, streamer.proxyLoader);
        this.releases = new QueueCursor(queues.releases, new Activator(parts, streamer, streamer.releaser));
    }

    /** Runs something at the start of every step, before the sources are looked at. */
    public void beginWith(Runnable work) {
        beforeRule.add(work);
    }

    /** The step of a frame. One that waits for the worker gives the same result on every run. */
    public void frame(boolean waits) {
        step(waits, parts.disk().isOn());
    }

    /** A step outside a frame, for which no time passes and no read is delayed. Returns whether aims were worked out. */
    public boolean step() {
        return step(true, false);
    }

    private boolean step(boolean waits, boolean delayed) {
        streamer.callbacks.refuseInside();
        Headroom.check(0);
        streamer.meter.begin();
        budget.begin(streamer.configuration, waits, delayed, mostActions());
        streamer.proxyLoader.stepWaits = waits;
        parts.disk().catchUp();

        streamer.providers.ask();
        parts.scene().destroyRemoved();
        parts.scene().pullMoves();
        for (int i = 0; i < beforeRule.size(); i++) {
            beforeRule.get(i).run();
        }
        streamer.sourceSettings.applyLanded();
        parts.ground().remeasure(streamer.releaser);
        parts.faults().retryDue();
        streamer.proxyLoader.removeDamaged();
        streamer.sources.track(streamer.time.getAsDouble());
        boolean aimsChanged = streamer.aimUpdater.refresh();
        streamer.prefetcher.follow(aimsChanged, budget);
        preparations = streamer.generators.follow(aimsChanged, budget)
                + parts.ground().step(budget, waits, streamer.time.getAsDouble());
        parts.pyramids().follow(aimsChanged);
        streamer.swaps.mask();
        streamer.swaps.advance(budget);
        queues.rewind();
        doUnbudgeted(true);
        streamer.proxyLoader.showRepaired(budget);
        queues.rewind();
        boolean cutShort = work();
        if (parts.pyramids().areStale()) {
            // What has just been replaced goes in the same step.
            parts.pyramids().follow(false);
            queues.rewind();
            doUnbudgeted(true);
        }
        streamer.monitor.stepped(
                aimsChanged, cutShort ? queues.loads.at(0) : null, !budget.isSpent() && !loads.ranOutOfRoom());
        streamer.swaps.findReady(budget);
        streamer.generators.forgetIdle();
        parts.world().hooks.catchUp();
        parts.scene().endStep();
        parts.artQueue().dispatch();
        parts.archive().tend(streamer.time.getAsDouble());
        streamer.meter.end(budget.spent());
        streamer.events.dispatch();
        return aimsChanged;
    }

    public void flush() {
        long generated = streamer.generators.groupsMade;
        long actionsLeft = mostActions();
        int restlessSteps = 0;
        do {
            if (actionsLeft <= 0 || restlessSteps > MOST_RESTLESS_STEPS) {
                throw new IllegalStateException(
                        "streaming does not settle: callbacks keep moving a source or making work");
            }
            if (step() || budget.actions() + preparations == 0) {
                restlessSteps++;
            }
            // What a generator makes was not there to be counted at the start.
            actionsLeft += ACTIONS_FOR_A_GROUP * (streamer.generators.groupsMade - generated) - budget.actions();
            generated = streamer.generators.groupsMade;
            parts.scene().pullMoves();
        } while (queues.hasWork()
                || streamer.generators.isBusy()
                || streamer.swaps.isBusy()
                || streamer.prefetcher.isBusy()
                || parts.faults().anyHasRoom()
                || parts.ground().isBusy()
                || streamer.aimUpdater.areStale()
                || parts.pyramids().areStale()
                || !streamer.events.isEmpty()
                || streamer.proxyLoader.anyDamaged()
                || streamer.sourceSettings.anyLanded());
    }

    /** The side that has spent less goes next, and they take turns to start, so that neither starves the other.
     * Returns whether the budget ended the loads. */
    private boolean work() {
        loads.begin();
        farField.begin();
        releases.begin();
        if (releases.hasWork()) {
            releasesFirst = !releasesFirst;
        }
        long releasesAhead = 0;
        boolean raising = true;
        boolean releasing = true;
        while ((raising || releasing) && budget.isOpen()) {
            Headroom.check(0);
            long before = budget.spent();
            if (releasing && (!raising || releasesAhead < 0 || (releasesAhead == 0 && releasesFirst))) {
                releasing = releases.advance(budget);
                releasesAhead += budget.spent() - before;
            } else {
                raising = loads.advance(budget) || (!loads.ranOutOfRoom() && farField.advance(budget));
                releasesAhead -= budget.spent() - before;
            }
            doUnbudgeted(false);
        }
        return raising || loads.ranOutOfRoom();
    }

    private void doUnbudgeted(boolean atLeastOne) {
        boolean owed = atLeastOne;
        for (Cell cell = queues.unbudgeted.at(0);
                cell != null && (owed || !budget.isOverdue());
                cell = queues.unbudgeted.at(0)) {
            owed = false;
            if (cell.task() == CellTask.SORT_GROUPS) {
                streamer.releaser.sortGroups(cell);
            } else {
                streamer.proxyLoader.hide(cell);
            }
        }
    }

    private long mostActions() {
        List<Layer> layers = parts.manifest().layers;
        long known = 0;
        for (int i = 0; i < layers.size(); i++) {
            known += layers.get(i).groups() + layers.get(i).proxies();
        }
        return SPARE_ACTIONS + ACTIONS_FOR_A_GROUP * known;
    }
}
