package dev.vicinity.internal.schedule;

/** Activates or deactivates standing groups, and leaves a lane's other work to the mover that it wraps. */
final class Activator implements CellWorker {
    private final Parts parts;
    private final Releaser releaser;
    private final ProxyLoader proxyLoader;
    private final StepMeter meter;
    private final CellWorker otherwise;

    Activator(Parts parts, Streamer streamer, CellWorker otherwise) {
        this.meter = streamer.meter;
        this.parts = parts;
        this.releaser = streamer.releaser;
        this.proxyLoader = streamer.proxyLoader;
        this.otherwise = otherwise;
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.task() == CellTask.ACTIVATE ? cell.entities() : otherwise.prefetch(cell);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        if (cell.task() != CellTask.ACTIVATE && cell.task() != CellTask.DEACTIVATE) {
            return otherwise.advance(cell, budget);
        }
        boolean activating = cell.task() == CellTask.ACTIVATE;
        Group group = cell.standing().nextThatIs(!activating);
        if (!activating && releaser.divert(group)) {
            
            return Outcome.ADVANCED;
        }
        if (!activating && cell.lacksProxy()) {
            return budget.fits((long) cell.proxyRecords() + group.entities())
                    ? proxyLoader.advance(cell, budget)
                    : Outcome.NO_ROOM;
        }
        if (!budget.fits(group.entities())) {
            return Outcome.NO_ROOM;
        }
        budget.spend(group.entities());
        parts.ledger().setActive(group, activating);
        meter.landed(group);
        
        if (cell.task() == CellTask.HIDE_PROXY) {
            proxyLoader.hide(cell);
        }
        parts.world().hooks.catchUp();
        return Outcome.ADVANCED;
    }

}
